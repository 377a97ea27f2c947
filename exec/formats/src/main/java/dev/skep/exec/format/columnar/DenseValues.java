package dev.skep.exec.format.columnar;

import dev.skep.exec.value.Boxing;
import dev.skep.exec.value.Bytes;
import dev.skep.exec.value.Text;
import dev.skep.exec.vector.BytesVector;
import dev.skep.exec.vector.LongVector;
import dev.skep.exec.vector.Vector;

/**
 * The values of a vector without its NULLs, in the first {@code count} rows of {@code vector}.
 * Strings are not under a dictionary.
 */
public record DenseValues(Vector vector, int count, int nulls) {
  /** A longer bound is cut to this, which is still more than any format stores. */
  private static final int LONGEST_BOUND = 2048;

  /** Takes the vector itself if it has no NULLs. */
  public static DenseValues of(Vector vector, int size) {
    boolean[] nulls = vector.nulls;
    if (nulls == null) {
      return new DenseValues(vector, size, 0);
    }
    int[] rows = new int[size];
    int count = 0;
    for (int row = 0; row < size; row++) {
      rows[count] = row;
      count += nulls[row] ? 0 : 1;
    }
    Vector dense = Vector.of(vector.type, count);
    dense.copyFrom(vector, rows, 0, count, 0);
    return new DenseValues(dense, count, size - count);
  }

  /** The least and greatest values are unknown if they are nested, or if one is NaN. */
  public Bounds bounds() {
    if (count == 0 || vector.type.isNested()) {
      return new Bounds(null, null, count, nulls);
    } else if (vector instanceof LongVector longs) {
      return bounds(longs);
    } else if (vector instanceof BytesVector strings) {
      return bounds(strings);
    }
    int min = 0;
    int max = 0;
    for (int row = 1; row < count; row++) {
      min = vector.compare(row, vector, min) < 0 ? row : min;
      max = vector.compare(row, vector, max) > 0 ? row : max;
    }
    return new Bounds(vector.get(min), vector.get(max), count, nulls);
  }

  private Bounds bounds(LongVector longs) {
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    for (int row = 0; row < count; row++) {
      min = Math.min(min, longs.values[row]);
      max = Math.max(max, longs.values[row]);
    }
    return new Bounds(
        Boxing.fromLong(longs.type, min), Boxing.fromLong(longs.type, max), count, nulls);
  }

  /** Most strings are ruled out by their first seven bytes, compared as one number. */
  private Bounds bounds(BytesVector strings) {
    int min = 0;
    int max = 0;
    long minPrefix = prefix(strings, 0);
    long maxPrefix = minPrefix;
    for (int row = 1; row < count; row++) {
      long prefix = prefix(strings, row);
      if (prefix <= minPrefix && strings.compare(row, strings, min) < 0) {
        min = row;
        minPrefix = prefix;
      } else if (prefix >= maxPrefix && strings.compare(row, strings, max) > 0) {
        max = row;
        maxPrefix = prefix;
      }
    }
    return new Bounds(bound(strings, min), bound(strings, max), count, nulls);
  }

  private static Text bound(BytesVector strings, int row) {
    return new Text(
            strings.data, strings.starts[row], Math.min(strings.lengths[row], LONGEST_BOUND))
        .copy();
  }

  private static long prefix(BytesVector strings, int row) {
    int length = Math.min(strings.lengths[row], Long.BYTES - 1);
    return Long.reverseBytes(Bytes.partialWord(strings.data, strings.starts[row], length)) >>> 8;
  }
}
