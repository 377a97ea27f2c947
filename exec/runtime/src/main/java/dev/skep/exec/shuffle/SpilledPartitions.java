package dev.skep.exec.shuffle;

import dev.skep.exec.block.SpillFile;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.DataType;
import dev.skep.exec.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Rows on the local disk, split by the hash of their keys so that each part fits in memory. */
public final class SpilledPartitions implements AutoCloseable {
  public static final int COUNT = 16;

  /** Keys that still lie together after this many splits are equal, and no split will part them. */
  public static final int MAX_DEPTH = 4;

  private final TaskContext context;
  private final SpillFile file;
  private final List<List<Integer>> blocks =
      Stream.<List<Integer>>generate(ArrayList::new).limit(COUNT).toList();
  private final long[] rows = new long[COUNT];
  private final Scatter scatter;
  private final Partitioner.Router router;

  /** The {@code depth} is the number of splits that the rows have been through. */
  public SpilledPartitions(
      List<DataType> types, List<Integer> keys, int depth, TaskContext context) {
    this.context = context;
    file = new SpillFile(types, context);
    scatter =
        new Scatter(
            types,
            COUNT,
            context.batchBytes(),
            (block, partition) -> {
              blocks.get(partition).add(file.size());
              file.add(block);
              rows[partition] += block.size();
            });
    router = new HashPartitioner(keys, depth + 1).open(COUNT);
  }

  public void add(Batch batch) {
    int[] targets = new int[batch.size()];
    router.route(batch, targets);
    scatter.add(batch, targets);
  }

  public long rows(int partition) {
    scatter.flush();
    return rows[partition];
  }

  /** Gives a partition's blocks, which may be kept. */
  public void read(int partition, Consumer<Batch> action) {
    scatter.flush();
    for (int block : blocks.get(partition)) {
      context.checkCancelled();
      action.accept(file.read(block));
    }
  }

  @Override
  public void close() {
    file.close();
  }
}
