package dev.skep.exec.vector;

import dev.skep.exec.type.DataType;
import dev.skep.exec.value.Boxing;
import dev.skep.exec.value.Int128;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A column in the WIDE layout. */
public final class WideVector extends Vector {
  public long[] high;
  public long[] low;

  public WideVector(DataType type, int capacity) {
    super(type);
    high = new long[capacity];
    low = new long[capacity];
  }

  @Override
  public int capacity() {
    return low.length;
  }

  @Override
  public int compare(int row, Vector other, int otherRow) {
    WideVector wide = (WideVector) other;
    return Int128.compare(high[row], low[row], wide.high[otherRow], wide.low[otherRow]);
  }

  @Override
  public long sizeInBytes() {
    return 17L * low.length;
  }

  @Override
  Object box(int row) {
    return Boxing.fromWide(type, high[row], low[row]);
  }

  @Override
  void unbox(int row, Object value) {
    high[row] = Boxing.high(value);
    low[row] = Boxing.low(value);
  }

  @Override
  void resize(int capacity) {
    high = Arrays.copyOf(high, capacity);
    low = Arrays.copyOf(low, capacity);
  }

  @Override
  void copyValues(Vector source, int @Nullable [] rows, int from, int count, int at) {
    gather(((WideVector) source).high, rows, from, count, high, at);
    gather(((WideVector) source).low, rows, from, count, low, at);
  }

  @Override
  public long bytesOf(int @Nullable [] rows, int from, int count, long enough) {
    return 17L * count;
  }
}
