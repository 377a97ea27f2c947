package dev.skep.exec.kernel;

import dev.skep.exec.hash.GroupLayout;
import dev.skep.exec.hash.StateInput;
import dev.skep.exec.hash.StateUpdates;
import dev.skep.exec.task.Step;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The first half of an aggregation. It never spills: a full table is passed on as partial states.
 * The table outgrows the processor's cache only if rows come back to older groups; before a shuffle
 * in memory, which is cheaper than cache misses, only if they do so often. If grouping does not
 * reduce the rows at all, they bypass the table for a while, each as a group of its own.
 */
public final class PartialAggregation extends HashAggregation {
  private static final int MAX_GROUPS = 1 << 18;
  private static final int TRIAL_GROUPS = 1 << 15;
  private static final int MOST_GROUPS_PER_REVISIT = 32;
  private static final int CACHED_GROUPS = 1 << 13;
  private static final long MOST_BYTES_OF_ALL_GROUPS = 12 << 20;
  private static final double LEAST_REDUCTION = 1.25;
  private static final int ROWS_BETWEEN_TRIALS = 1 << 20;

  /**
   * Takes the keys, followed by what the states need.
   *
   * @param seeds the keys of groups that exist even without rows
   * @param reduces the groups are estimated to be far fewer than the rows, even if the first rows
   *     all differ, as those of a table of daily snapshots do
   */
  public record Plan(
      GroupLayout layout,
      List<StateInput> inputs,
      List<List<@Nullable Object>> seeds,
      boolean reduces,
      Step next)
      implements Step {
    @Override
    public BatchSink open(TaskContext context) {
      // With the second half right behind, one table does for both.
      return next instanceof FinalAggregation.Plan last
              && (seeds.isEmpty() || layout.keys().isEmpty())
          ? new FinalAggregation(last, table -> StateUpdates.ofRows(table, inputs), context)
          : new PartialAggregation(this, context);
    }
  }

  private final Plan plan;
  private final StateUpdates updates;
  private int rowsToBypass;

  private PartialAggregation(Plan plan, TaskContext context) {
    super(plan.layout(), context, plan.next().open(context));
    this.plan = plan;
    updates = StateUpdates.ofRows(table, plan.inputs());
  }

  @Override
  public void accept(Batch batch) {
    add(batch, updates);
  }

  @Override
  void add(Batch batch, int from, int count, StateUpdates states) {
    if (rowsToBypass > 0 && count == batch.size() && count <= table.capacity()) {
      bypass(batch);
    } else {
      super.add(batch, from, count, states);
    }
  }

  @Override
  void makeRoom() {
    int groups = table.size();
    boolean largeEnough = groups >= MAX_GROUPS || (!plan.reduces() && !growingPays());
    if (!alwaysSpill && !largeEnough && !hasLargeState() && tryToGrow()) {
      return;
    }
    if (largeEnough && table.rows() < groups * LEAST_REDUCTION) {
      rowsToBypass = ROWS_BETWEEN_TRIALS;
    }
    passOn();
  }

  @Override
  public void finish() {
    passOn();
    if (!plan.layout().keys().isEmpty()) {
      plan.seeds().forEach(this::passOnEmptyGroup);
    }
    end();
  }

  private boolean growingPays() {
    int groups = table.size();
    if (!context.exchangesInMemory()) {
      return groups < TRIAL_GROUPS || table.revisits() >= groups / MOST_GROUPS_PER_REVISIT;
    }
    // The share of rows that come back is about the share of all groups that the table has.
    return groups < CACHED_GROUPS
        || (double) table.usedBytes() * table.rows()
            <= (double) MOST_BYTES_OF_ALL_GROUPS * table.revisits();
  }

  private void passOn() {
    partials.readAll(next::accept);
    table.clear();
  }

  private void bypass(Batch batch) {
    if (table.size() > 0) {
      passOn();
    }
    for (int done = 0; done < batch.size(); ) {
      int taken = table.append(batch.size() - done);
      updates.apply(batch, done, taken);
      done += taken;
    }
    passOnAppended(batch);
    rowsToBypass -= batch.size();
  }

  private void passOnEmptyGroup(List<@Nullable Object> seed) {
    Batch keys = Batch.allocate(plan.layout().keys(), 1);
    keys.appendRow(seed);
    table.append(1);
    passOnAppended(keys);
  }

  private void passOnAppended(Batch keys) {
    partials.readAppended(keys, next::accept);
    table.clear();
  }
}
