package dev.skep.exec.vector;

import dev.skep.exec.type.DataType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One column of a batch, with one subclass per {@link Layout}. The arrays are public, for tight
 * loops. The value stored under a NULL is arbitrary.
 */
public abstract sealed class Vector
    permits LongVector, DoubleVector, WideVector, BytesVector, ObjectVector {
  public final DataType type;

  /** Which rows are NULL, or null when none is. At least as long as the capacity. */
  public boolean @Nullable [] nulls;

  Vector(DataType type) {
    this.type = type;
  }

  public static Vector of(DataType type, int capacity) {
    return switch (type.layout()) {
      case LONG -> new LongVector(type, capacity);
      case DOUBLE -> new DoubleVector(type, capacity);
      case WIDE -> new WideVector(type, capacity);
      case BYTES -> new BytesVector(type, capacity);
      case OBJECT -> new ObjectVector(type, capacity);
    };
  }

  public abstract int capacity();

  public final boolean isNull(int row) {
    return nulls != null && nulls[row];
  }

  public final void setNull(int row) {
    if (nulls == null) {
      nulls = new boolean[capacity()];
    }
    nulls[row] = true;
  }

  /** The boxed value, whose text may point into this vector. */
  public final @Nullable Object get(int row) {
    return isNull(row) ? null : box(row);
  }

  /** Stores a copy of a boxed value in a row that has not been set since the last reset. */
  public final void set(int row, @Nullable Object value) {
    if (value == null) {
      setNull(row);
    } else {
      unbox(row, value);
    }
  }

  /** Makes the vector ready to be filled again. */
  public void reset() {
    nulls = null;
  }

  /** Grows to hold at least {@code rows} rows, keeping the contents. */
  public final void ensureCapacity(int rows) {
    if (rows > capacity()) {
      resize(Math.max(rows, capacity() * 2));
      if (nulls != null) {
        nulls = Arrays.copyOf(nulls, capacity());
      }
    }
  }

  /**
   * Copies rows of {@code source} to the unset rows from {@code at} on.
   *
   * @param rows the rows are {@code rows[from]} to {@code rows[from + count - 1]}; without this
   *     array they are {@code from} to {@code from + count - 1}
   */
  public final void copyFrom(Vector source, int @Nullable [] rows, int from, int count, int at) {
    ensureCapacity(at + count);
    copyValues(source, rows, from, count, at);
    copyNulls(source, rows, from, count, at);
  }

  final void copyNulls(Vector source, int @Nullable [] rows, int from, int count, int at) {
    boolean[] sourceNulls = source.nulls;
    for (int i = 0; sourceNulls != null && i < count; i++) {
      if (sourceNulls[rows == null ? from + i : rows[from + i]]) {
        setNull(at + i);
      }
    }
  }

  /** Orders a row of this vector and a row of another of its type. Neither may be NULL. */
  public abstract int compare(int row, Vector other, int otherRow);

  /**
   * Roughly what a copy of some rows would take, which for a view or a dictionary may be far more
   * than the vector does. The rows are chosen as in {@link #copyFrom}.
   *
   * @param enough counting may stop once it is past this
   */
  public long bytesOf(int @Nullable [] rows, int from, int count, long enough) {
    return 9L * count;
  }

  /** Roughly the heap that this vector takes. */
  public abstract long sizeInBytes();

  abstract Object box(int row);

  abstract void unbox(int row, Object value);

  abstract void resize(int capacity);

  abstract void copyValues(Vector source, int @Nullable [] rows, int from, int count, int at);

  static void gather(
      long[] source, int @Nullable [] rows, int from, int count, long[] target, int at) {
    if (rows == null) {
      System.arraycopy(source, from, target, at, count);
    } else {
      for (int i = 0; i < count; i++) {
        target[at + i] = source[rows[from + i]];
      }
    }
  }
}
