package dev.skep.exec.mapreduce;

import dev.skep.exec.cluster.ShuffleKey;
import org.apache.hadoop.io.BytesWritable;

/** Each partition has a reduce task of its own. */
final class KeyPartitioner
    extends org.apache.hadoop.mapreduce.Partitioner<BytesWritable, BytesWritable> {
  @Override
  public int getPartition(BytesWritable key, BytesWritable block, int reduceTasks) {
    return ShuffleKey.of(key).partition();
  }
}
