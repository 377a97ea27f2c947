package dev.skep.exec.cluster;

import java.nio.ByteBuffer;
import org.apache.hadoop.io.BytesWritable;

/**
 * The key of a block: its partition and tag, then its map task and its number there. Sorted as
 * bytes, a reducer's blocks come in the same order on every attempt, and in the local runner's.
 */
public record ShuffleKey(int partition, int tag, int mapTask, int sequence) {
  public static ShuffleKey of(BytesWritable key) {
    ByteBuffer bytes = ByteBuffer.wrap(key.getBytes());
    return new ShuffleKey(bytes.getInt(), bytes.getInt(), bytes.getInt(), bytes.getInt());
  }

  public BytesWritable toWritable() {
    ByteBuffer key = ByteBuffer.allocate(4 * Integer.BYTES);
    return new BytesWritable(
        key.putInt(partition).putInt(tag).putInt(mapTask).putInt(sequence).array());
  }
}
