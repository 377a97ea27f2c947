package dev.skep.exec.kernel;

import dev.skep.exec.vector.LongVector;
import dev.skep.exec.vector.Vector;
import java.io.Serializable;

/**
 * Keeps the rows whose value lies between two bounds, both included. Most filters are of this kind,
 * and sharing one loop spares each new kernel its own warm-up.
 */
public record RangeFilter(long low, long high) implements Serializable {
  /** Moves the rows that pass to the front, and returns how many they are. */
  public int select(Vector vector, int[] rows, int count) {
    if (low > high) {
      return 0;
    }
    long[] values = ((LongVector) vector).values;
    // Of a range that holds most longs, it is the rest whose width fits in one.
    int kept =
        high - low >= 0
            ? select(values, low, high - low, 1, rows, count)
            : select(values, high + 1, low - high - 2, 0, rows, count);
    return selectPresent(vector, rows, kept);
  }

  /** Keeps the rows that are not NULL, of a vector in any layout. */
  public static int selectPresent(Vector vector, int[] rows, int count) {
    boolean[] nulls = vector.nulls;
    if (nulls == null) {
      return count;
    }
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      rows[kept] = row;
      kept += nulls[row] ? 0 : 1;
    }
    return kept;
  }

  /** Has no branch, which would be mispredicted. {@code inside} is 1 or 0, for the side to keep. */
  private static int select(
      long[] values, long from, long width, int inside, int[] rows, int count) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      long offset = values[row] - from;
      rows[kept] = row;
      kept += (int) ((offset | (width - offset)) >>> 63) ^ inside;
    }
    return kept;
  }
}
