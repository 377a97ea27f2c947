package dev.skep.session;

import dev.skep.exec.error.ErrorCode;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** A statement's turn, which comes when all before it in the script have ended. */
final class Turn {
  private static final long POLL_MILLIS = 20;

  private final CountDownLatch coming;
  private final AtomicLong waitedNanos = new AtomicLong();

  private Turn(int count) {
    coming = new CountDownLatch(count);
  }

  static Turn now() {
    return new Turn(0);
  }

  static Turn later() {
    return new Turn(1);
  }

  boolean hasCome() {
    return coming.getCount() == 0;
  }

  void give() {
    coming.countDown();
  }

  /** Returns once the turn has come, or throws once the statement is cancelled. */
  void await(StatementScope scope) {
    if (hasCome()) {
      return;
    }
    long start = System.nanoTime();
    try {
      while (!coming.await(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
        scope.checkCancelled();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw ErrorCode.CANCELLED.raise().causedBy(e);
    } finally {
      waitedNanos.addAndGet(System.nanoTime() - start);
    }
  }

  Duration waited() {
    return Duration.ofNanos(waitedNanos.get());
  }
}
