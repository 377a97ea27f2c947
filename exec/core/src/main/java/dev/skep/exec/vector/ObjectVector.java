package dev.skep.exec.vector;

import dev.skep.exec.type.DataType;
import dev.skep.exec.value.Values;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A column of nested values. They are immutable and point into no reusable buffer. */
public final class ObjectVector extends Vector {
  public Object[] values;

  public ObjectVector(DataType type, int capacity) {
    super(type);
    values = new Object[capacity];
  }

  @Override
  public int capacity() {
    return values.length;
  }

  @Override
  public int compare(int row, Vector other, int otherRow) {
    return Values.compare(values[row], ((ObjectVector) other).values[otherRow]);
  }

  @Override
  public long bytesOf(int @Nullable [] rows, int from, int count, long enough) {
    long total = 9L * count;
    for (int i = from; i < from + count && total <= enough; i++) {
      total += Values.sizeInBytes(get(rows == null ? i : rows[i]));
    }
    return total;
  }

  /** Lets go of the values, which may be large. */
  @Override
  public void reset() {
    super.reset();
    Arrays.fill(values, null);
  }

  @Override
  public long sizeInBytes() {
    return 9L * values.length + Arrays.stream(values).mapToLong(Values::sizeInBytes).sum();
  }

  @Override
  Object box(int row) {
    return values[row];
  }

  @Override
  void unbox(int row, Object value) {
    values[row] = Values.retain(value);
  }

  @Override
  void resize(int capacity) {
    values = Arrays.copyOf(values, capacity);
  }

  @Override
  void copyValues(Vector source, int @Nullable [] rows, int from, int count, int at) {
    Object[] sourceValues = ((ObjectVector) source).values;
    for (int i = 0; i < count; i++) {
      values[at + i] = sourceValues[rows == null ? from + i : rows[from + i]];
    }
  }
}
