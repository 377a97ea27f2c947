package dev.skep.tables.layout;

import dev.skep.exec.change.ChangeColumns;
import dev.skep.exec.change.CheckedChanges;
import dev.skep.exec.format.RowAction;
import dev.skep.exec.format.ScanField;
import dev.skep.exec.task.Step;
import dev.skep.exec.type.Field;
import dev.skep.semantic.analyzer.ChangeRules;
import dev.skep.semantic.catalog.Constraint;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableColumn;
import dev.skep.semantic.plan.Target;
import dev.skep.tables.files.FilePlan;
import java.util.List;
import java.util.Set;

/** How a layout carries out UPDATE, DELETE and MERGE on one table. */
public interface RowChanges {
  /** Asked during analysis. It may refuse the statement. */
  ChangeRules rules(Set<RowAction> actions);

  ChangeArrangement arrangement(Target.Changes target);

  /**
   * Begins to change a table that is locked. The writer's step gets rows of {@link #columns}, with
   * each row id at most once.
   *
   * @param scanned what the statement's scans of the table read, which holds every changed row
   * @param id tells this write's notes from those of the statement's other writes
   */
  TableWriter writer(Target.Changes target, List<PartitionFiles> scanned, int id, FilePlan files);

  /** A writer's step, behind the checks that hold for every layout. */
  static Step checked(Target.Changes target, Step writer) {
    List<String> names = target.table().storage().schema().stream().map(Field::name).toList();
    List<Integer> notNull =
        target.table().enabledConstraints(Constraint.Kind.NOT_NULL).stream()
            .map(constraint -> names.indexOf(constraint.columns().get(0)))
            .filter(index -> index >= 0)
            .toList();
    return new CheckedChanges(
        target.name(), columns(target), notNull, target.checksCardinality(), writer);
  }

  static ChangeColumns columns(Target.Changes target) {
    Table table = target.table();
    return new ChangeColumns(
        table.storage().schema(),
        table.partitionColumns().stream().map(TableColumn::field).toList(),
        target.rowId().stream().map(ScanField::field).toList());
  }
}
