package dev.skep.exec.kernel;

import dev.skep.exec.hash.GroupLayout;
import dev.skep.exec.hash.GroupReader;
import dev.skep.exec.hash.GroupTable;
import dev.skep.exec.hash.StateUpdates;
import dev.skep.exec.shuffle.SpilledPartitions;
import dev.skep.exec.task.Step;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The second half of an aggregation, which merges partial states, or both halves in one. When
 * memory is refused the table goes to disk as partial states, split by key, and each part is merged
 * on its own.
 */
public final class FinalAggregation extends HashAggregation {
  /** Takes the output of a {@link PartialAggregation}. */
  public record Plan(GroupLayout layout, Step next) implements Step {
    @Override
    public BatchSink open(TaskContext context) {
      return new FinalAggregation(this, StateUpdates::ofPartials, context);
    }
  }

  private final StateUpdates updates;
  private @Nullable SpilledPartitions spilled;
  private int depth;

  FinalAggregation(Plan plan, Function<GroupTable, StateUpdates> input, TaskContext context) {
    super(plan.layout(), context, plan.next().open(context));
    updates = input.apply(table);
  }

  @Override
  public void accept(Batch batch) {
    add(batch, updates);
  }

  @Override
  void makeRoom() {
    boolean spillHelps = table.size() > 1 && depth < SpilledPartitions.MAX_DEPTH;
    if (!spillHelps) {
      growRegardless();
    } else if ((alwaysSpill && depth == 0) || hasLargeState() || !tryToGrow()) {
      spill();
    }
  }

  @Override
  public void finish() {
    drain(new GroupReader(table, false, context));
    end();
  }

  private void drain(GroupReader results) {
    if (spilled == null) {
      results.readAll(next::accept);
      return;
    }
    try (SpilledPartitions parts = spill()) {
      StateUpdates merges = StateUpdates.ofPartials(table);
      spilled = null;
      depth++;
      for (int part = 0; part < SpilledPartitions.COUNT; part++) {
        table.clear();
        parts.read(part, batch -> add(batch, merges));
        drain(results);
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
