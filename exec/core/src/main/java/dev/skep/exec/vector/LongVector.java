package dev.skep.exec.vector;

import dev.skep.exec.type.DataType;
import dev.skep.exec.value.Boxing;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A column in the LONG layout. */
public final class LongVector extends Vector {
  public long[] values;

  public LongVector(DataType type, int capacity) {
    super(type);
    values = new long[capacity];
  }

  @Override
  public int capacity() {
    return values.length;
  }

  @Override
  public int compare(int row, Vector other, int otherRow) {
    return Long.compare(values[row], ((LongVector) other).values[otherRow]);
  }

  @Override
  public long sizeInBytes() {
    return 9L * values.length;
  }

  @Override
  Object box(int row) {
    return Boxing.fromLong(type, values[row]);
  }

  @Override
  void unbox(int row, Object value) {
    values[row] = Boxing.low(value);
  }

  @Override
  void resize(int capacity) {
    values = Arrays.copyOf(values, capacity);
  }

  @Override
  void copyValues(Vector source, int @Nullable [] rows, int from, int count, int at) {
    gather(((LongVector) source).values, rows, from, count, values, at);
  }
}
