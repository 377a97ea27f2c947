package dev.skep.peers;

import java.util.Arrays;
import java.util.function.LongFunction;
import java.util.function.LongUnaryOperator;
import org.apache.spark.SparkConf;
import org.apache.spark.memory.TaskMemoryManager;
import org.apache.spark.memory.UnifiedMemoryManager;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.codegen.UnsafeRowWriter;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.types.DataTypes;

/** A column of keys in Spark's vector, and the rows that its generated code would make of them. */
final class SparkRows {
  private final OnHeapColumnVector keys;
  private final boolean strings;
  private final UnsafeRowWriter keyWriter = new UnsafeRowWriter(1, 32);
  private final UnsafeRowWriter valueWriter = new UnsafeRowWriter(1, 0);

  SparkRows(
      long[] numbers, boolean strings, LongUnaryOperator longKey, LongFunction<byte[]> stringKey) {
    this.strings = strings;
    keys =
        new OnHeapColumnVector(numbers.length, strings ? DataTypes.StringType : DataTypes.LongType);
    if (strings) {
      Arrays.stream(numbers).mapToObj(stringKey).forEach(k -> keys.appendByteArray(k, 0, k.length));
    } else {
      Arrays.stream(numbers).map(longKey).forEach(keys::appendLong);
    }
  }

  /** One task's memory, on the heap and too large to spill from. */
  static TaskMemoryManager memory() {
    return new TaskMemoryManager(
        new UnifiedMemoryManager(new SparkConf(), 1L << 30, 1L << 29, 2), 0);
  }

  long longKey(int row) {
    return keys.getLong(row);
  }

  /** Valid until the next call. */
  UnsafeRow key(int row) {
    keyWriter.reset();
    keyWriter.zeroOutNullBytes();
    if (strings) {
      keyWriter.write(0, keys.getUTF8String(row));
    } else {
      keyWriter.write(0, keys.getLong(row));
    }
    return keyWriter.getRow();
  }

  /** A row of one bigint, valid until the next call. */
  UnsafeRow value(long value) {
    valueWriter.reset();
    valueWriter.write(0, value);
    return valueWriter.getRow();
  }
}
