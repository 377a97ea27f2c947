package dev.skep.exec.tez.task;

import dev.skep.exec.block.BatchCodec;
import dev.skep.exec.cluster.ShuffleKey;
import dev.skep.exec.storage.FileErrors;
import dev.skep.exec.vector.Batch;
import java.io.IOException;
import org.apache.hadoop.io.BytesWritable;
import org.apache.tez.runtime.library.api.KeyValueWriter;

/** Writes an attempt's blocks to its edge, and measures the partitions. */
final class ShuffleOutput {
  static final String SHUFFLED_BYTES = "shuffled bytes";

  private final KeyValueWriter writer;
  private final int mapTask;
  private final long[] partitionBytes;
  private int blocks;
  private long encodedBytes;

  ShuffleOutput(KeyValueWriter writer, int mapTask, int partitions) {
    this.writer = writer;
    this.mapTask = mapTask;
    this.partitionBytes = new long[partitions];
  }

  void write(int partition, int tag, Batch block) {
    byte[] encoded = BatchCodec.encode(block);
    partitionBytes[partition] += block.sizeInBytes();
    encodedBytes += encoded.length;
    try {
      writer.write(
          new ShuffleKey(partition, tag, mapTask, blocks++).toWritable(),
          new BytesWritable(encoded));
    } catch (IOException e) {
      throw FileErrors.unwritable("the shuffle", e);
    }
  }

  /** As batches in memory. */
  long[] partitionBytes() {
    return partitionBytes;
  }

  long encodedBytes() {
    return encodedBytes;
  }
}
