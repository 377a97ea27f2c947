package dev.skep.exec.shuffle;

import dev.skep.exec.type.DataType;
import dev.skep.exec.vector.Batch;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjIntConsumer;

/** Deals rows out to one block builder per partition. */
final class Scatter {
  /** All the unfinished blocks together take as much as this many batches. */
  private static final int BATCHES = 8;

  private final BlockBuilder[] builders;
  private final int[] ends;
  private int[] order = new int[0];

  Scatter(List<DataType> types, int partitions, long batchBytes, ObjIntConsumer<Batch> consumer) {
    builders = new BlockBuilder[partitions];
    ends = new int[partitions + 2];
    long blockBytes = Math.min(batchBytes, BATCHES * batchBytes / partitions);
    Arrays.setAll(
        builders,
        partition ->
            new BlockBuilder(types, blockBytes, block -> consumer.accept(block, partition)));
  }

  /** Sends each row to its target, which may be {@link Partitioner#EVERYWHERE}. */
  void add(Batch batch, int[] targets) {
    int size = batch.size();
    if (builders.length == 1) {
      builders[0].add(batch, null, 0, size);
      return;
    }
    if (order.length < size) {
      order = new int[size];
    }
    // A counting sort, in which the rows for everywhere come first.
    Arrays.fill(ends, 0);
    for (int row = 0; row < size; row++) {
      ends[targets[row] + 2]++;
    }
    for (int i = 1; i < ends.length; i++) {
      ends[i] += ends[i - 1];
    }
    for (int row = 0; row < size; row++) {
      order[ends[targets[row] + 1]++] = row;
    }
    for (int partition = 0; partition < builders.length; partition++) {
      builders[partition].add(batch, order, 0, ends[0]);
      builders[partition].add(batch, order, ends[partition], ends[partition + 1] - ends[partition]);
    }
  }

  void flush() {
    for (BlockBuilder builder : builders) {
      builder.flush();
    }
  }
}
