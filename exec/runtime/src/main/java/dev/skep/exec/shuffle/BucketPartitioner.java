package dev.skep.exec.shuffle;

import dev.skep.exec.write.BucketLayout;

/** Sends all the rows of one of a table's buckets to one partition. */
public record BucketPartitioner(BucketLayout buckets) implements Partitioner {
  @Override
  public Router open(int partitions) {
    return (batch, targets) -> {
      buckets.assign(batch, targets);
      for (int row = 0; row < batch.size(); row++) {
        targets[row] %= partitions;
      }
    };
  }
}
