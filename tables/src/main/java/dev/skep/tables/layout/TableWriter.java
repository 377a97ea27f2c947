package dev.skep.tables.layout;

import dev.skep.exec.error.Warnings;
import dev.skep.exec.task.Step;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.semantic.catalog.CatalogChange;
import java.io.Serializable;
import java.util.List;

/** One statement's write to one target, from its tasks to its commit. */
public interface TableWriter {
  /** What ends each task that writes. It leaves notes of the files that it has staged. */
  Step step();

  /**
   * Does the slow work that is left, while readers are still let in.
   *
   * @param notes those of one successful attempt of each task, for all the statement's targets
   */
  Staged stage(List<Serializable> notes, TaskEnvironment environment);

  /** Once staged, the rows that go without having reached its step. */
  default long rowsDeletedUnread() {
    return 0;
  }

  /** Ends the write, well or badly. Files that lie outside a staging directory are deleted here. */
  default void close() {}

  /** Files that are ready to be published. */
  interface Staged {
    /** Plans their moves and returns the catalog's changes. The target is locked for publishing. */
    List<CatalogChange> plan(Warnings warnings);

    /**
     * For a layout that commits by itself. It follows the plans of all the statement's targets, and
     * precedes the journal, which cannot undo it.
     */
    default void commit() {}
  }
}
