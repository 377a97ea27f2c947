package dev.skep.exec.format;

import dev.skep.exec.task.TaskContext;
import java.io.Serializable;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a table's layout adds to the reading of one file: which of its rows are deleted, columns
 * that it does not store, and how its columns are found. It travels to the tasks.
 */
public interface FileReading extends Serializable {
  /** Null for the format's own. */
  default @Nullable ColumnMapping mapping() {
    return null;
  }

  /**
   * False if the file is known to have none of a join's keys in a column of its schema.
   *
   * @param range the keys' bounds, if they have any
   */
  default boolean mayHold(
      int column, @Nullable ColumnRange range, Predicate<@Nullable Object> wanted) {
    return true;
  }

  /** Begins to read a split of the file, in a task. */
  FileRows open(FileSplit split, StoredColumns columns, TaskContext context);
}
