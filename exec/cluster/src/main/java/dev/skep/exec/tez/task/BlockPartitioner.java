package dev.skep.exec.tez.task;

import dev.skep.exec.cluster.ShuffleKey;
import org.apache.hadoop.io.BytesWritable;

/** Sends a block to the partition that its key names. */
public final class BlockPartitioner implements org.apache.tez.runtime.library.api.Partitioner {
  @Override
  public int getPartition(Object key, Object block, int partitions) {
    return ShuffleKey.of((BytesWritable) key).partition();
  }
}
