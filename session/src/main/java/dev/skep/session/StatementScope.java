package dev.skep.session;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.task.TaskEnvironment;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * What a statement holds: its transaction, memory, files and processes. They are kept here and not
 * on its thread's stack, so that they can be freed even while that thread is stuck.
 */
final class StatementScope implements AutoCloseable {
  private enum Phase {
    WORKING,
    COMMITTING,
    ABANDONED
  }

  private final BooleanSupplier cancelRequested;
  private final Deque<AutoCloseable> held = new ArrayDeque<>();
  private volatile Phase phase = Phase.WORKING;

  StatementScope(BooleanSupplier cancelRequested) {
    this.cancelRequested = cancelRequested;
  }

  /** An empty scope that the same request cancels, for work that follows the statement. */
  StatementScope successor() {
    return new StatementScope(cancelRequested);
  }

  boolean isCancelled() {
    return phase == Phase.ABANDONED || cancelRequested.getAsBoolean();
  }

  void checkCancelled() {
    if (isCancelled()) {
      throw ErrorCode.CANCELLED.raise();
    }
  }

  /** Closes a resource at the statement's end, or at once if the statement was abandoned. */
  <T extends AutoCloseable> T hold(T resource) {
    synchronized (this) {
      held.push(resource);
      if (phase != Phase.ABANDONED) {
        return resource;
      }
    }
    close();
    throw ErrorCode.CANCELLED.raise();
  }

  /** Takes a share of the memory and a folder to spill to, until the statement's end. */
  TaskEnvironment openEnvironment(Engine engine, Settings settings) {
    return new TaskEnvironment(
        settings,
        hold(engine.memory().share(settings.get(CoreSettings.MEMORY_BYTES))),
        hold(new SpillDirectory(settings)),
        this::isCancelled);
  }

  /** Frees what is held, for a statement that begins anew and can again be abandoned. */
  void restart() {
    close();
    synchronized (this) {
      checkCancelled();
      phase = Phase.WORKING;
    }
  }

  /** From here on the statement is waited for, however long it takes. */
  synchronized void beginCommit() {
    checkCancelled();
    phase = Phase.COMMITTING;
  }

  boolean isCommitting() {
    return phase == Phase.COMMITTING;
  }

  /** Makes sure that the statement never commits, unless it has already begun to. */
  synchronized boolean tryAbandon() {
    if (phase == Phase.WORKING) {
      phase = Phase.ABANDONED;
    }
    return phase == Phase.ABANDONED;
  }

  /** Closes what is held, the latest first, and throws the first failure. */
  @Override
  public void close() {
    SkepException first = null;
    for (AutoCloseable resource = release(); resource != null; resource = release()) {
      try {
        resource.close();
      } catch (Exception | Error e) {
        first = first == null ? Failures.explain(e) : first;
      }
    }
    if (first != null) {
      throw first;
    }
  }

  private synchronized @Nullable AutoCloseable release() {
    return held.poll();
  }
}
