package dev.skep.exec.kernel;

import dev.skep.exec.hash.GroupLayout;
import dev.skep.exec.hash.GroupReader;
import dev.skep.exec.shuffle.SpilledPartitions;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.vector.BatchSink;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The second half of an aggregation, whose kernel merges partial states. When memory is refused the
 * table goes to disk as partial states again, split by key, and each part is merged on its own.
 */
public final class FinalAggregation extends HashAggregation {
  /** Makes a task's grouping. */
  public record Plan(GroupLayout layout) implements KernelOutput.Factory {
    @Override
    public KernelOutput open(TaskContext context, BatchSink next) {
      return new FinalAggregation(layout, context, next);
    }
  }

  private final GroupReader results;
  private @Nullable SpilledPartitions spilled;
  private int depth;

  private FinalAggregation(GroupLayout layout, TaskContext context, BatchSink next) {
    super(layout, context, next);
    results = new GroupReader(table, false, context);
  }

  @Override
  public void makeRoom() {
    boolean spillHelps = table.size() > 1 && depth < SpilledPartitions.MAX_DEPTH;
    if (!spillHelps) {
      growRegardless();
    } else if ((alwaysSpill && depth == 0) || hasLargeState() || !tryToGrow()) {
      spill();
    }
  }

  @Override
  public void finish(BatchSink kernel) {
    drain(kernel);
    shrink(2);
  }

  private void drain(BatchSink kernel) {
    if (spilled == null) {
      results.readAll(next::accept);
      table.clear();
      return;
    }
    try (SpilledPartitions parts = spill()) {
      spilled = null;
      depth++;
      for (int part = 0; part < SpilledPartitions.COUNT; part++) {
        parts.read(part, kernel::accept);
        drain(kernel);
      }
      depth--;
    }
  }

  private SpilledPartitions spill() {
    if (spilled == null) {
      GroupLayout layout = table.layout();
      spilled =
          new SpilledPartitions(
              layout.partialTypes(),
              IntStream.range(0, layout.keys().size()).boxed().toList(),
              depth,
              context);
    }
    partials.readAll(spilled::add);
    table.clear();
    return spilled;
  }
}
