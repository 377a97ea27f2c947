package dev.skep.exec.kernel;

import dev.skep.exec.hash.GroupLayout;
import dev.skep.exec.hash.GroupReader;
import dev.skep.exec.hash.GroupTable;
import dev.skep.exec.hash.StateUpdates;
import dev.skep.exec.memory.Heap;
import dev.skep.exec.memory.MemoryBudget.Reservation;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;

/**
 * Adds batches, whose first columns are the keys, to a table of groups, and decides what happens
 * when the table is full.
 */
abstract sealed class HashAggregation implements BatchSink
    permits PartialAggregation, FinalAggregation {
  /**
   * A state that is passed on or spilled is copied whole, so it is kept a small part of the budget.
   */
  private static final int STATES_IN_BUDGET = 32;

  final GroupTable table;
  final TaskContext context;
  final BatchSink next;
  final boolean alwaysSpill;
  final GroupReader partials;

  private final Reservation reservation;
  private final boolean copiesValues;

  HashAggregation(GroupLayout layout, TaskContext context, BatchSink next) {
    this.context = context;
    this.next = next;
    alwaysSpill = context.settings().get(CoreSettings.ALWAYS_SPILL);
    table = new GroupTable(layout, context, alwaysSpill ? 2 : Integer.MAX_VALUE);
    partials = new GroupReader(table, true, context);
    reservation = context.reserveMemory();
    copiesValues = layout.copiesValues();
  }

  @Override
  public final boolean wantsMore() {
    return next.wantsMore();
  }

  /** Called before more rows are added to a full table. */
  abstract void makeRoom();

  /** Adds a batch in slices that cannot take the table far beyond its memory. */
  final void add(Batch batch, StateUpdates updates) {
    context.checkCancelled();
    if (copiesValues) {
      batch.forEachSlice(
          null,
          0,
          batch.size(),
          context.batchBytes(),
          (from, count, bytes) -> add(batch, from, count, updates));
    } else {
      add(batch, 0, batch.size(), updates);
    }
  }

  void add(Batch batch, int from, int count, StateUpdates updates) {
    for (int done = 0; done < count; ) {
      if (table.isFull()) {
        makeRoom();
      }
      int taken = table.find(batch, from + done, count - done);
      updates.apply(batch, from + done, taken);
      done += taken;
    }
  }

  final boolean hasLargeState() {
    return table.largestAccumulator() > context.environment().memory().limit() / STATES_IN_BUDGET;
  }

  final boolean tryToGrow() {
    long bytes = table.bytesAfterGrowing();
    if (table.canGrow() && (bytes <= context.grantedBytes() || reservation.tryResize(bytes))) {
      table.grow();
      return true;
    }
    return false;
  }

  final void growRegardless() {
    long others = context.environment().memory().reserved() - reservation.bytes();
    Heap.checkState(table.variableBytes(), others, "the state of one group's aggregates");
    reservation.resize(table.bytesAfterGrowing());
    table.grow();
  }

  /** Gives back the table's memory, and finishes the sinks downstream. */
  final void end() {
    table.release();
    reservation.close();
    next.finish();
  }
}
