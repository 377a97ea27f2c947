package dev.skep.exec.operator;

import dev.skep.exec.memory.MemoryBudget.Reservation;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.task.TaskContext;

/** The memory of an operator that can spill or flush. */
final class OperatorMemory {

  private final Reservation reservation;
  private final boolean alwaysSpill;
  private final long granted;

  OperatorMemory(TaskContext context) {
    this.reservation = context.reserveMemory();
    this.granted = context.grantedBytes();
    this.alwaysSpill = context.settings().get(CoreSettings.ALWAYS_SPILL);
  }

  /** Whether the operator may go on holding this much in all. */
  boolean permits(long bytes) {
    if (bytes > granted) {
      return !alwaysSpill && reservation.tryResize(bytes);
    }
    reservation.resize(bytes);
    return !alwaysSpill;
  }

  /** Records what the operator cannot do without. */
  void hold(long bytes) {
    reservation.resize(bytes);
  }
}
