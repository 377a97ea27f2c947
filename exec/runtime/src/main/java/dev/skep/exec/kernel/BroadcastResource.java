package dev.skep.exec.kernel;

import dev.skep.exec.job.Broadcast;
import dev.skep.exec.memory.MemoryBudget.Reservation;
import dev.skep.exec.task.TaskContext;
import org.jspecify.annotations.Nullable;

/** Something made of a broadcast, once per process, by the first task that needs it. */
public abstract class BroadcastResource<T> implements Resource {
  private static final long serialVersionUID = 1;

  private final Broadcast broadcast;
  private transient @Nullable T value;
  private transient @Nullable Reservation reservation;

  BroadcastResource(Broadcast broadcast) {
    this.broadcast = broadcast;
  }

  public final Broadcast broadcast() {
    return broadcast;
  }

  @Override
  public final synchronized T open(TaskContext context) {
    if (value == null) {
      value = build(context);
      reservation = context.environment().memory().reservation();
      reservation.resize(sizeInBytes(value));
    }
    return value;
  }

  /** Frees the value. It is made again if a later task asks for it. */
  public final synchronized void release() {
    value = null;
    if (reservation != null) {
      reservation.close();
    }
  }

  abstract T build(TaskContext context);

  abstract long sizeInBytes(T value);
}
