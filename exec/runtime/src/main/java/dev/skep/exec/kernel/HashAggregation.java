package dev.skep.exec.kernel;

import dev.skep.exec.hash.GroupLayout;
import dev.skep.exec.hash.GroupReader;
import dev.skep.exec.hash.GroupTable;
import dev.skep.exec.memory.Heap;
import dev.skep.exec.memory.MemoryBudget.Reservation;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.vector.BatchSink;

/** Ends a pipeline in a table of groups, and decides what happens when the table is full. */
public abstract sealed class HashAggregation implements KernelOutput
    permits PartialAggregation, FinalAggregation {
  /**
   * A state that is passed on or spilled is copied whole, so it is kept a small part of the budget.
   */
  private static final int STATES_IN_BUDGET = 32;

  public final GroupTable table;

  final TaskContext context;
  final BatchSink next;
  final boolean alwaysSpill;
  final GroupReader partials;

  private final Reservation reservation;

  HashAggregation(GroupLayout layout, TaskContext context, BatchSink next) {
    this.context = context;
    this.next = next;
    alwaysSpill = context.settings().get(CoreSettings.ALWAYS_SPILL);
    table = new GroupTable(layout, context, alwaysSpill ? 2 : Integer.MAX_VALUE);
    partials = new GroupReader(table, true, context);
    reservation = context.reserveMemory();
  }

  /** Called by the loop before a row when the table is full. */
  public abstract void makeRoom();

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

  /** Empties the table and gives back its memory, keeping room for a power of two of groups. */
  final void shrink(int groups) {
    table.clearAndShrink(groups);
    reservation.close();
  }
}
