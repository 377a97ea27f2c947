package dev.skep.exec.change;

import dev.skep.exec.format.RowAction;
import dev.skep.exec.shuffle.HashPartitioner;
import dev.skep.exec.shuffle.Partitioner;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.write.BucketLayout;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Sends changes of existing rows to a task by one set of columns, and inserts by another.
 *
 * @param keysOfOldRows columns that are the same in all changes of one row
 * @param buckets if given, an insert's bucket counts as one more of its keys
 */
public record ChangePartitioner(
    ChangeColumns columns,
    List<Integer> keysOfOldRows,
    List<Integer> keysOfInserts,
    @Nullable BucketLayout buckets)
    implements Partitioner {
  /** The rows may come from a join on these very keys. */
  private static final int SALT = 1;

  @Override
  public Router open(int partitions) {
    Router oldRows = new HashPartitioner(keysOfOldRows, SALT).open(partitions);
    Router inserts = new HashPartitioner(keysOfInserts, SALT).open(partitions);
    return (batch, targets) -> {
      oldRows.route(batch, targets);
      if (IntStream.range(0, batch.size()).noneMatch(row -> isInsert(batch, row))) {
        return;
      }
      int[] byKeys = new int[batch.size()];
      int[] byBucket = new int[batch.size()];
      inserts.route(batch, byKeys);
      if (buckets != null) {
        buckets.assign(batch, byBucket);
      }
      for (int row = 0; row < batch.size(); row++) {
        if (isInsert(batch, row)) {
          targets[row] = (byKeys[row] + byBucket[row]) % partitions;
        }
      }
    };
  }

  private boolean isInsert(Batch batch, int row) {
    return columns.actionOf(batch, row) == RowAction.INSERT;
  }
}
