package dev.skep.exec.acid;

import dev.skep.exec.change.ChangeColumns;
import dev.skep.exec.shuffle.HashPartitioner;
import dev.skep.exec.shuffle.Partitioner;
import dev.skep.exec.vector.LongVector;
import dev.skep.exec.write.BucketLayout;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Brings the changes of one bucket of one partition to one task, which writes its only delete file
 * and its only file of new rows. Without buckets, any task may take an inserted row.
 */
public record BucketGroupPartitioner(ChangeColumns columns, @Nullable BucketLayout buckets)
    implements Partitioner {
  private static final int SALT = 1;

  @Override
  public Router open(int partitions) {
    Router byPartition =
        columns.partition().isEmpty()
            ? (batch, targets) -> Arrays.fill(targets, 0, batch.size(), 0)
            : new HashPartitioner(columns.partitionColumns(), SALT).open(partitions);
    return (batch, targets) -> {
      byPartition.route(batch, targets);
      int[] ofInserts = new int[batch.size()];
      if (buckets != null) {
        buckets.assign(batch, ofInserts);
      } else if (columns.partition().isEmpty()) {
        new HashPartitioner(List.of(0), SALT).open(partitions).route(batch, ofInserts);
      }
      LongVector groups = (LongVector) batch.column(columns.rowId(0));
      for (int row = 0; row < batch.size(); row++) {
        int bucket = groups.isNull(row) ? ofInserts[row] : AcidColumn.bucket(groups.values[row]);
        targets[row] = (targets[row] + bucket) % partitions;
      }
    };
  }
}
