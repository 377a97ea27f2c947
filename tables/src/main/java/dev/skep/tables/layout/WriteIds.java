package dev.skep.tables.layout;

import dev.skep.exec.scan.ValidWriteIds;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.transaction.WriteKind;
import java.util.List;

/**
 * What a layout needs of its statement's transaction. Queries on a transactional table hold no
 * commit back, so a write may only add folders; what they make obsolete is cleaned away later.
 */
public interface WriteIds {
  /** Fixed when the statement got its locks. It never holds the statement's own write. */
  ValidWriteIds snapshot(Table table);

  /** The statement's one id for a table, which it may be about to create or convert. */
  long writeId(Table table);

  /** Counts from 0, to tell a statement's writes to one table apart. */
  int nextStatementId(Table table);

  /**
   * Notes, before the commit, where rows were written. Conflicts are found by this.
   *
   * @param partitionValues one empty list for a table that is not partitioned
   */
  void wrote(Table table, List<List<String>> partitionValues, WriteKind kind);
}
