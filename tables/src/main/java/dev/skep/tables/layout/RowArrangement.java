package dev.skep.tables.layout;

import dev.skep.exec.write.BucketLayout;
import org.jspecify.annotations.Nullable;

/**
 * What a writer needs of the rows that it gets.
 *
 * @param buckets if there are any, all rows of one bucket must reach one task, in its order
 * @param partitionColumns how many of the last columns choose the partition; a task writes a file
 *     for each partition that it meets
 */
public record RowArrangement(@Nullable BucketLayout buckets, int partitionColumns) {
  public static final RowArrangement ANY = new RowArrangement(null, 0);
}
