package dev.skep.exec.format;

import org.jspecify.annotations.Nullable;

/** An opened {@link FileReading}. It reserves the memory that it holds. */
public interface FileRows extends AutoCloseable {
  /**
   * Moves the rows that are not deleted to the front of {@code rows}, and returns how many they
   * are. Batches arrive in the file's order.
   *
   * @param rows all the batch's rows, ascending
   */
  default int select(StoredRows stored, int[] rows) {
    return stored.size();
  }

  /** Null for that of the {@link FileReading}. */
  default @Nullable ColumnMapping mapping() {
    return null;
  }

  /** Where the values of one of the scan's fields come from, or null for the usual place. */
  default @Nullable ColumnSource column(ScanField field) {
    return null;
  }

  @Override
  default void close() {}
}
