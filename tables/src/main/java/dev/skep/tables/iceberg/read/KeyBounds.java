package dev.skep.tables.iceberg.read;

import dev.skep.exec.format.ColumnRange;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Boxing;
import java.io.Serializable;

/**
 * The bounds of a file's integers and dates, by which a join's keys skip it unopened. Those of
 * other columns are not kept, since a scan may have very many files.
 *
 * @param pairs the least and the greatest value of each column
 */
record KeyBounds(long[] pairs) implements Serializable {
  static final KeyBounds NONE = new KeyBounds(new long[0]);

  static boolean areKeptFor(DataType type) {
    return type.isIntegral() || type == PrimitiveType.DATE;
  }

  static KeyBounds unbounded(int columns) {
    long[] pairs = new long[2 * columns];
    for (int i = 0; i < pairs.length; i++) {
      pairs[i] = i % 2 == 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
    }
    return new KeyBounds(pairs);
  }

  void set(int column, Object least, Object greatest) {
    pairs[2 * column] = Boxing.low(least);
    pairs[2 * column + 1] = Boxing.low(greatest);
  }

  boolean mayOverlap(int column, ColumnRange range) {
    if (2 * column >= pairs.length || pairs[2 * column] == Long.MIN_VALUE) {
      return true;
    }
    Object low = range.low();
    Object high = range.high();
    return (low == null || Boxing.low(low) <= pairs[2 * column + 1])
        && (high == null || Boxing.low(high) >= pairs[2 * column]);
  }
}
