package dev.skep.tables.layout;

import dev.skep.exec.shuffle.Partitioner;
import dev.skep.exec.write.BucketLayout;
import org.jspecify.annotations.Nullable;

/**
 * What a writer needs of the rows that it gets.
 *
 * @param buckets if there are any, all rows of one bucket must reach one task, in its order
 * @param partitionColumns how many of the last columns choose the partition; a task writes a file
 *     for each partition that it meets
 * @param partitioner if given, it chooses each row's task
 */
public record RowArrangement(
    @Nullable BucketLayout buckets, int partitionColumns, @Nullable Partitioner partitioner) {
  public static final RowArrangement ANY = new RowArrangement(null, 0);

  public RowArrangement(@Nullable BucketLayout buckets, int partitionColumns) {
    this(buckets, partitionColumns, null);
  }

  public static RowArrangement by(Partitioner partitioner) {
    return new RowArrangement(null, 0, partitioner);
  }
}
