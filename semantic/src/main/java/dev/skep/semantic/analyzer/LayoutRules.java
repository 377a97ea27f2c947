package dev.skep.semantic.analyzer;

import dev.skep.exec.format.RowAction;
import dev.skep.exec.format.ScanField;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.plan.ScanFilter;
import java.util.List;
import java.util.Set;

/** What analysis must know of a table's layout, without knowing which layout that is. */
public interface LayoutRules {
  /** Refuses a table whose rows cannot be changed in these ways. */
  ChangeRules changeRules(Table table, Set<RowAction> actions);

  /** The columns that the layout adds to the table. A star leaves them out. */
  List<ScanField> virtualColumns(Table table);

  /** The table as it was, or one of its branches or metadata tables. Refuses if it has none. */
  Table version(Table table, TableVersion version);

  /** Whether files find a column by a number of its own, whatever its name and place. */
  boolean numbersColumns(Table table);

  /** Whether the rows can be deleted by dropping files, without reading any. */
  boolean deletesWholeFiles(Table table, ScanFilter rows);
}
