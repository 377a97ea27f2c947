package dev.skep.exec.mapreduce;

import java.nio.ByteBuffer;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Partitioner;

/**
 * The key of a block: its partition and tag, then its map task and its number there. Sorted as
 * bytes, a reducer's blocks come in the same order on every attempt, and in the local runner's.
 */
final class ShuffleKey {
  private ShuffleKey() {}

  static BytesWritable of(int partition, int tag, int mapTask, int sequence) {
    ByteBuffer key = ByteBuffer.allocate(4 * Integer.BYTES);
    return new BytesWritable(
        key.putInt(partition).putInt(tag).putInt(mapTask).putInt(sequence).array());
  }

  static int tag(BytesWritable key) {
    return ByteBuffer.wrap(key.getBytes()).getInt(Integer.BYTES);
  }

  /** Each partition has a reduce task of its own. */
  static final class ByPartition extends Partitioner<BytesWritable, BytesWritable> {
    @Override
    public int getPartition(BytesWritable key, BytesWritable block, int reduceTasks) {
      return ByteBuffer.wrap(key.getBytes()).getInt(0);
    }
  }
}
