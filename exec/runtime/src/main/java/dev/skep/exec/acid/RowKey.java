package dev.skep.exec.acid;

import dev.skep.exec.error.ErrorCode;
import java.io.Serializable;

/**
 * What names a row within its partition. Files hold their rows in this order.
 *
 * @param bucket the writer's bucket and statement, packed by {@link #bucketProperty}
 */
public record RowKey(long writeId, long bucket, long rowId)
    implements Comparable<RowKey>, Serializable {
  /** A bucket and a statement's id each have twelve bits. */
  public static final int MAX_BUCKETS = 1 << 12;

  static final RowKey FIRST = new RowKey(Long.MIN_VALUE, Integer.MIN_VALUE, Long.MIN_VALUE);
  static final RowKey LAST = new RowKey(Long.MAX_VALUE, Integer.MAX_VALUE, Long.MAX_VALUE);

  /** The top three bits of the 32 say that this is the first version of Hive's packing. */
  public static int bucketProperty(int bucket, int statement) {
    if (bucket >= MAX_BUCKETS || statement >= MAX_BUCKETS) {
      throw ErrorCode.LIMIT_EXCEEDED.raise(
          "the number of a transactional table's bucket or statement", MAX_BUCKETS - 1);
    }
    return 1 << 29 | bucket << 16 | statement;
  }

  RowKey withRowId(long other) {
    return new RowKey(writeId, bucket, other);
  }

  boolean hasWriterOf(RowKey other) {
    return writeId == other.writeId && bucket == other.bucket;
  }

  @Override
  public int compareTo(RowKey other) {
    if (writeId != other.writeId) {
      return Long.compare(writeId, other.writeId);
    }
    return bucket != other.bucket
        ? Long.compare(bucket, other.bucket)
        : Long.compare(rowId, other.rowId);
  }
}
