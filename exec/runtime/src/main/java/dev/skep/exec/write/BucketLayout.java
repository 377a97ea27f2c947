package dev.skep.exec.write;

import dev.skep.exec.value.HiveHash;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.Vector;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/**
 * How a bucketed table's rows are spread over its files and ordered in them.
 *
 * @param version Hive's bucketing version, 1 or 2
 * @param columns the indexes of the columns that are hashed
 */
public record BucketLayout(int count, int version, List<Integer> columns, List<Order> order)
    implements Serializable {
  /** Ascending order puts NULL first, and descending order last. */
  public record Order(int column, boolean ascending) implements Serializable {}

  /** Puts each row's bucket number, as Hive computes it, into {@code buckets}. */
  public void assign(Batch batch, int[] buckets) {
    int rows = batch.size();
    Arrays.fill(buckets, 0, rows, 0);
    for (int column : columns) {
      Vector vector = batch.column(column);
      for (int row = 0; row < rows; row++) {
        Object value = vector.get(row);
        buckets[row] =
            31 * buckets[row]
                + (version == 2
                    ? HiveHash.murmur(value, vector.type)
                    : HiveHash.legacy(value, vector.type));
      }
    }
    for (int row = 0; row < rows; row++) {
      buckets[row] = (buckets[row] & Integer.MAX_VALUE) % count;
    }
  }
}
