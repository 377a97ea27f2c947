package dev.skep.exec.vector;

import dev.skep.exec.type.DataType;
import dev.skep.exec.value.Boxing;
import dev.skep.exec.value.Values;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A column in the DOUBLE layout. */
public final class DoubleVector extends Vector {
  public double[] values;

  public DoubleVector(DataType type, int capacity) {
    super(type);
    values = new double[capacity];
  }

  @Override
  public int capacity() {
    return values.length;
  }

  @Override
  public int compare(int row, Vector other, int otherRow) {
    return Values.compareDoubles(values[row], ((DoubleVector) other).values[otherRow]);
  }

  @Override
  public long sizeInBytes() {
    return 9L * values.length;
  }

  @Override
  Object box(int row) {
    return Boxing.fromDouble(type, values[row]);
  }

  @Override
  void unbox(int row, Object value) {
    values[row] = ((Number) value).doubleValue();
  }

  @Override
  void resize(int capacity) {
    values = Arrays.copyOf(values, capacity);
  }

  @Override
  void copyValues(Vector source, int @Nullable [] rows, int from, int count, int at) {
    double[] sourceValues = ((DoubleVector) source).values;
    for (int i = 0; i < count; i++) {
      values[at + i] = sourceValues[rows == null ? from + i : rows[from + i]];
    }
  }
}
