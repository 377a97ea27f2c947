package dev.skep.tables.commit;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.setting.Settings;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.SortedMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * The locks of one kind that a statement holds. Statements cannot deadlock as long as they take the
 * kinds in one order, each in a single call.
 */
public final class Locks implements AutoCloseable {
  private static final long LONGEST_PAUSE_MILLIS = 20;

  /** Whether others may hold the same lock. */
  public enum Mode {
    SHARED,
    EXCLUSIVE
  }

  private final LockFile file;
  private final String kind;
  private final long timeoutSeconds;
  private final BooleanSupplier cancelled;
  private final Deque<String> held = new ArrayDeque<>();

  Locks(LockFile file, String kind, Settings settings, BooleanSupplier cancelled) {
    this.file = file;
    this.kind = kind;
    this.timeoutSeconds = settings.get(CommitSettings.LOCK_TIMEOUT);
    this.cancelled = cancelled;
  }

  /**
   * Gives up what is held, then waits for each resource in turn. A waiter stands in the resource's
   * turnstile, so that a stream of sharers cannot keep it out for ever.
   */
  public void replaceWith(SortedMap<String, Mode> wanted) {
    close();
    wanted.forEach(
        (resource, mode) -> {
          String name = kind + " " + resource;
          String turnstile = "turnstile " + name;
          await(turnstile, false, resource);
          try {
            await(name, mode == Mode.SHARED, resource);
            held.push(name);
          } finally {
            file.unlock(turnstile);
          }
        });
  }

  /** Gives up what is held, and then takes all the resources if nobody holds any of them. */
  public boolean tryReplaceWithExclusive(Collection<String> resources) {
    close();
    if (resources.stream().allMatch(this::tryExclusive)) {
      return true;
    }
    close();
    return false;
  }

  /** Adds a resource if nobody holds it, without waiting. */
  boolean tryExclusive(String resource) {
    String name = kind + " " + resource;
    boolean taken = file.tryLock(name, false);
    if (taken) {
      held.push(name);
    }
    return taken;
  }

  @Override
  public void close() {
    while (!held.isEmpty()) {
      file.unlock(held.pop());
    }
  }

  /** Polls, because interrupting a blocked {@code FileChannel.lock} would close the channel. */
  private void await(String name, boolean shared, String resource) {
    long start = System.nanoTime();
    for (long pause = 1; !file.tryLock(name, shared); pause++) {
      if (cancelled.getAsBoolean() || Thread.currentThread().isInterrupted()) {
        throw ErrorCode.CANCELLED.raise();
      }
      if (TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start) >= timeoutSeconds) {
        throw ErrorCode.LOCK_TIMEOUT.raise(resource, timeoutSeconds);
      }
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(Math.min(pause, LONGEST_PAUSE_MILLIS)));
    }
  }
}
