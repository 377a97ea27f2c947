package dev.skep.tables.warehouse;

import dev.skep.exec.error.Warning;
import dev.skep.exec.task.Step;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.plan.Target;
import dev.skep.tables.layout.PartitionFiles;
import java.io.Serializable;
import java.util.List;

/**
 * One statement's use of the warehouse. While it is open and uncommitted, no other Skep statement
 * changes what it sees of the tables that it reads.
 */
public interface Transaction extends AutoCloseable {
  /** They give all of the statement's reads and writes one view of each table. */
  TableLayouts layouts();

  /** Runs the command that this transaction was begun for, and commits it. */
  CommandResult run(AnalyzedStatement.Command command);

  /**
   * Begins the write of UPDATE, DELETE or MERGE, once it is planned.
   *
   * @param scanned what the statement's scans of the table read
   */
  void beginChanges(Target.Changes target, List<PartitionFiles> scanned);

  /** What ends each task that writes to one of the query's tables or directories. */
  Step writer(Target target);

  /**
   * Publishes what the query wrote, to all its targets at once. All reading must be over.
   *
   * @param notes those of one successful attempt of each task
   */
  void commit(List<Serializable> notes);

  /** After the commit, the rows that it deleted without any task having seen them. */
  default long rowsDeletedUnread() {
    return 0;
  }

  /** What the user should know about the commit. */
  List<Warning> warnings();

  /** Discards what was not committed, and unlocks. */
  @Override
  void close();
}
