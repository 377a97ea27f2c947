package dev.skep.exec.format.columnar;

import dev.skep.exec.type.DataType;
import dev.skep.exec.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Decodes one column of a {@link RowBlock}, from front to back. */
public interface ColumnReader {
  /**
   * The most rows of a batch. Both formats' writers cut their pages and indexes at multiples of
   * 10,000 rows, so a batch of this size seldom spans two.
   */
  int BATCH_ROWS = 2000;

  /**
   * The {@code size} rows from row {@code first} of the block on, passing over any before them.
   *
   * @param rows those that must be valid, in its first {@code count} places; null for all
   */
  Vector read(long first, int size, int @Nullable [] rows, int count);

  /** How many rows from {@code first} on can be read without copying their values. */
  default long contiguousRows(long first) {
    return Long.MAX_VALUE;
  }

  /** A column that the file lacks. */
  static ColumnReader allNull(DataType type, int capacity) {
    Vector vector = Vector.of(type, capacity);
    boolean[] nulls = new boolean[capacity];
    Arrays.fill(nulls, true);
    vector.nulls = nulls;
    return (first, size, rows, count) -> vector;
  }
}
