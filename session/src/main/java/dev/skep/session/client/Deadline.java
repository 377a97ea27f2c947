package dev.skep.session.client;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** A statement's time-out, which its waits for the reader put off. */
final class Deadline {
  private static final long SHORTEST_ALARM_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

  private final long began = System.nanoTime();
  private final Supplier<Duration> allowed;
  private final CompletableFuture<Boolean> ended;
  private final Runnable whenPassed;

  /**
   * @param allowed the time from now on, which may grow
   * @param ended calls the alarm off
   */
  Deadline(Supplier<Duration> allowed, CompletableFuture<Boolean> ended, Runnable whenPassed) {
    this.allowed = allowed;
    this.ended = ended;
    this.whenPassed = whenPassed;
  }

  void watch() {
    long left = allowed.get().toNanos() - (System.nanoTime() - began);
    if (left <= 0) {
      whenPassed.run();
      return;
    }
    CompletableFuture<Boolean> unused =
        ended
            .copy()
            .orTimeout(Math.max(left, SHORTEST_ALARM_NANOS), TimeUnit.NANOSECONDS)
            .exceptionally(
                alarm -> {
                  watch();
                  return false;
                });
  }
}
