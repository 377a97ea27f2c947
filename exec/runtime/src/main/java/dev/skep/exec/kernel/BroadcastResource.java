package dev.skep.exec.kernel;

import dev.skep.exec.hash.SharedWork;
import dev.skep.exec.job.Broadcast;
import dev.skep.exec.memory.MemoryBudget.Reservation;
import dev.skep.exec.task.TaskContext;
import org.jspecify.annotations.Nullable;

/** Something made of a broadcast, once per process, by all the tasks that wait for it. */
public abstract class BroadcastResource<T> implements Resource {
  private static final long serialVersionUID = 1;

  private final Broadcast broadcast;
  private transient @Nullable T value;
  private transient @Nullable SharedWork building;
  private transient @Nullable Reservation reservation;

  BroadcastResource(Broadcast broadcast) {
    this.broadcast = broadcast;
  }

  public final Broadcast broadcast() {
    return broadcast;
  }

  @Override
  public final T open(TaskContext context) {
    while (true) {
      SharedWork work;
      boolean leads;
      synchronized (this) {
        if (value != null) {
          return value;
        }
        leads = building == null;
        work = building == null ? new SharedWork() : building;
        building = work;
      }
      if (leads) {
        return lead(context, work);
      }
      // If the leader fails, the next task tries for itself.
      work.help();
      context.checkCancelled();
    }
  }

  /** Frees the value. It is made again if a later task asks for it. */
  public final synchronized void release() {
    value = null;
    if (reservation != null) {
      reservation.close();
    }
  }

  private T lead(TaskContext context, SharedWork work) {
    try {
      T built = build(context, work);
      synchronized (this) {
        value = built;
        reservation = context.environment().memory().reservation();
        reservation.resize(sizeInBytes(built));
      }
      return built;
    } finally {
      synchronized (this) {
        building = null;
      }
      work.end();
    }
  }

  abstract T build(TaskContext context, SharedWork work);

  abstract long sizeInBytes(T value);
}
