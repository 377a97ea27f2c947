package dev.skep.session;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Whether a session is busy, cancelled or ended. Any thread may ask, cancel or end. */
final class Lifecycle {
  /** Held from a statement's start until the output has its outcome. */
  private final ReentrantLock busy = new ReentrantLock();

  private final EarlyRuns earlyRuns = new EarlyRuns();
  private volatile boolean cancelled;
  private volatile boolean ended;

  /** A cancellation holds until the next script starts. */
  void startScript() {
    cancelled = false;
  }

  void cancel() {
    cancelled = true;
  }

  void end() {
    ended = true;
  }

  EarlyRuns earlyRuns() {
    return earlyRuns;
  }

  boolean isCancelled() {
    return cancelled;
  }

  boolean hasEnded() {
    return ended;
  }

  /** An empty scope for a statement, which cancelling or ending the session cancels. */
  StatementScope newScope() {
    return new StatementScope(() -> cancelled || ended);
  }

  <T extends @Nullable Object> T whileBusy(Supplier<T> work) {
    busy.lock();
    try {
      return work.get();
    } finally {
      busy.unlock();
    }
  }

  void awaitIdle(long millis) throws InterruptedException {
    if (busy.tryLock(millis, TimeUnit.MILLISECONDS)) {
      busy.unlock();
    }
  }
}
