package dev.skep.exec.kernel;

import dev.skep.exec.hash.GroupLayout;
import dev.skep.exec.hash.GroupReader;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The first half of an aggregation. It never spills: a full table is passed on as partial states.
 * If grouping does not reduce the rows it gives up, and keeps only a table that fits in the cache.
 */
public final class PartialAggregation extends HashAggregation {
  private static final int MAX_GROUPS = 1 << 18;
  private static final int GROUPS_AFTER_GIVING_UP = 1 << 10;
  private static final double LEAST_REDUCTION = 1.1;

  /**
   * Makes a task's grouping.
   *
   * @param seeds the keys of groups that exist even without rows
   */
  public record Plan(GroupLayout layout, List<List<@Nullable Object>> seeds)
      implements KernelOutput.Factory {
    @Override
    public KernelOutput open(TaskContext context, BatchSink next) {
      return new PartialAggregation(this, context, next);
    }
  }

  private final List<List<@Nullable Object>> seeds;
  private boolean passedOn;
  private boolean gaveUp;

  private PartialAggregation(Plan plan, TaskContext context, BatchSink next) {
    super(plan.layout(), context, next);
    seeds = plan.layout().keys().isEmpty() ? List.of() : plan.seeds();
  }

  @Override
  public void makeRoom() {
    if (!alwaysSpill && !gaveUp && table.size() < MAX_GROUPS && !hasLargeState() && tryToGrow()) {
      return;
    }
    partials.readAll(next::accept);
    passedOn = true;
    if (table.size() >= MAX_GROUPS && table.rows < table.size() * LEAST_REDUCTION) {
      gaveUp = true;
      shrink(GROUPS_AFTER_GIVING_UP);
    } else {
      table.clear();
    }
  }

  @Override
  public void finish(BatchSink kernel) {
    // With the final half right behind, a table that was never passed on already holds the results.
    if (!passedOn
        && seeds.isEmpty()
        && !table.layout().keys().isEmpty()
        && next instanceof Kernel merging
        && merging.terminal() instanceof FinalAggregation last) {
      new GroupReader(table, false, context).readAll(last.next::accept);
    } else {
      partials.readAll(next::accept);
    }
    for (List<@Nullable Object> seed : seeds) {
      emitEmptyGroup(seed);
    }
    shrink(2);
  }

  private void emitEmptyGroup(List<@Nullable Object> keys) {
    table.clear();
    table.insert(0);
    partials.readAll(
        empty -> {
          List<@Nullable Object> row = new ArrayList<>(keys);
          for (int column = keys.size(); column < empty.width(); column++) {
            row.add(empty.column(column).get(0));
          }
          Batch batch = Batch.allocate(empty.types(), 1);
          batch.appendRow(row);
          next.accept(batch);
        });
  }
}
