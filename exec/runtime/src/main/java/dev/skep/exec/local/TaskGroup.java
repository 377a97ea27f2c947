package dev.skep.exec.local;

import dev.skep.exec.error.ErrorCode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The tasks of one phase of a job, started in the order of their numbers. After a failure or a
 * cancellation no more start, and those that run stop at their next check. One that is cancelled
 * and reaches no check is interrupted, and then abandoned.
 */
final class TaskGroup<T> implements Workers.Backlog {
  static final long POLL_MILLIS = 20;

  /** Not at once, because an interrupt closes any file channel that the task is using. */
  private static final long INTERRUPT_NANOS = TimeUnit.MILLISECONDS.toNanos(150);

  private static final long ABANDON_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

  private final Workers.Lane lane;
  private final int width;
  private final IntFunction<T> task;
  private final BooleanSupplier cancelled;
  private final Runnable onFailure;
  private final ClassLoader loader = Thread.currentThread().getContextClassLoader();
  private final List<@Nullable T> results;
  private final Map<Integer, Thread> threads = new HashMap<>();
  private int started;
  private int ended;
  private boolean abandoned;
  private @Nullable Throwable failure;

  /**
   * @param width the most that run at once
   * @param onFailure makes the running tasks' checks fail
   */
  TaskGroup(
      Workers.Lane lane,
      int tasks,
      int width,
      IntFunction<T> task,
      BooleanSupplier cancelled,
      Runnable onFailure) {
    this.lane = lane;
    this.width = width;
    this.task = task;
    this.cancelled = cancelled;
    this.onFailure = onFailure;
    this.results = new ArrayList<>(Collections.nCopies(tasks, null));
  }

  /**
   * Runs the tasks and returns their results, or throws the first failure.
   *
   * @param meanwhile what the calling thread does while they run; its failure counts as a task's
   */
  List<T> run(Runnable meanwhile) {
    try {
      lane.add(this);
      meanwhile.run();
    } catch (RuntimeException | Error e) {
      fail(e);
    }
    int stuck = await();
    lane.remove(this);
    for (int i = 0; i < stuck; i++) {
      lane.leave();
    }
    return outcome();
  }

  /** Tasks that wait for the client hold no place, so their number is bounded here. */
  @Override
  public synchronized @Nullable Runnable poll() {
    if (failure != null || started == results.size() || started - ended == width) {
      return null;
    }
    int number = started++;
    return () -> runTask(number);
  }

  @Override
  public synchronized void refuse(Throwable cause) {
    fail(cause);
    ended++;
  }

  private void runTask(int number) {
    Thread thread = Thread.currentThread();
    thread.setContextClassLoader(loader);
    T result = null;
    try {
      synchronized (this) {
        threads.put(number, thread);
      }
      result = task.apply(number);
    } catch (Throwable e) {
      fail(e);
    } finally {
      thread.setContextClassLoader(TaskGroup.class.getClassLoader());
      if (end(number, result)) {
        lane.leave();
      }
    }
  }

  /** Returns whether the task still holds its place. */
  private synchronized boolean end(int number, @Nullable T result) {
    threads.remove(number);
    results.set(number, result);
    ended++;
    notifyAll();
    return !abandoned;
  }

  private synchronized void fail(Throwable cause) {
    if (failure == null) {
      failure = cause;
      onFailure.run();
    }
  }

  /** Waits for the tasks to end, and returns how many were abandoned instead. */
  private synchronized int await() {
    boolean interrupted = false;
    long lastWanted = System.nanoTime();
    while (ended < (failure == null ? results.size() : started)) {
      if (interrupted || cancelled.getAsBoolean()) {
        fail(ErrorCode.CANCELLED.raise());
        long overdue = System.nanoTime() - lastWanted;
        if (overdue > INTERRUPT_NANOS) {
          threads.values().forEach(Thread::interrupt);
        }
        if (overdue > ABANDON_NANOS) {
          abandoned = true;
          break;
        }
      } else {
        lastWanted = System.nanoTime();
      }
      try {
        wait(POLL_MILLIS);
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    return started - ended;
  }

  private synchronized List<T> outcome() {
    if (failure instanceof RuntimeException known) {
      throw known;
    } else if (failure instanceof Error error) {
      throw error;
    } else if (failure != null) {
      throw ErrorCode.JOB_FAILED.raise("a task", failure).causedBy(failure);
    }
    return results.stream().map(Objects::requireNonNull).toList();
  }
}
