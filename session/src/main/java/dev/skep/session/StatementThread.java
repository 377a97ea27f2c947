package dev.skep.session;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.user.Impersonation;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/**
 * The thread on which a session's statements run, while the caller watches. A cancelled statement
 * that does not stop by itself is abandoned: the caller frees what it held, its thread is
 * interrupted and left to end when it can, and the next statement gets a new thread.
 */
final class StatementThread implements AutoCloseable {
  /** Parsing and rewriting recurse as deep as a statement nests. Untouched pages cost nothing. */
  private static final long STACK_BYTES = 256L << 20;

  private static final long POLL_MILLIS = 20;

  /** Longer than a runner waits for its tasks, so that a statement mostly unwinds by itself. */
  static final long GRACE_NANOS = TimeUnit.MILLISECONDS.toNanos(750);

  private static final long CLEARING_PATIENCE_SECONDS = 60;

  private final Supplier<ClassLoader> userClasses;
  private ExecutorService executor = newExecutor();
  private volatile CountDownLatch cleared = new CountDownLatch(0);
  private boolean closed;

  StatementThread(Supplier<ClassLoader> userClasses) {
    this.userClasses = userClasses;
  }

  /** One more of the same session. */
  StatementThread another() {
    return new StatementThread(userClasses);
  }

  /** Does the work and closes its scope. Whatever the work throws becomes a SkepException. */
  void run(StatementScope scope, Runnable work) {
    CountDownLatch done = new CountDownLatch(1);
    cleared = done;
    boolean interrupted = false;
    ExecutorService abandoned = null;
    try (scope) {
      Future<?> running = submit(work);
      long lastWanted = System.nanoTime();
      while (true) {
        try {
          running.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
          return;
        } catch (ExecutionException e) {
          throw Failures.explain(Objects.requireNonNull(e.getCause()));
        } catch (InterruptedException e) {
          interrupted = true;
        } catch (TimeoutException e) {
          if (!scope.isCancelled()) {
            lastWanted = System.nanoTime();
          } else if (System.nanoTime() - lastWanted > GRACE_NANOS && scope.tryAbandon()) {
            abandoned = replaceExecutor();
            throw ErrorCode.CANCELLED.raise();
          }
        }
      }
    } finally {
      // Only now, since the interrupt could break off the killing of a job on a cluster.
      if (abandoned != null) {
        abandoned.shutdownNow();
      }
      done.countDown();
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Waits, from another thread, until the scope of the work under way is closed. */
  void awaitCleared() throws InterruptedException {
    boolean unused = cleared.await(CLEARING_PATIENCE_SECONDS, TimeUnit.SECONDS);
  }

  @Override
  public synchronized void close() {
    closed = true;
    executor.shutdown();
  }

  /** Starts work that the caller will watch. Closing lets it go on. */
  synchronized Future<?> submit(Runnable work) {
    if (closed) {
      throw ErrorCode.CANCELLED.raise();
    }
    Impersonation user = Impersonation.current();
    return executor.submit(
        () -> {
          Thread.currentThread().setContextClassLoader(userClasses.get());
          user.run(work);
        });
  }

  private synchronized ExecutorService replaceExecutor() {
    ExecutorService old = executor;
    executor = newExecutor();
    return old;
  }

  private static ExecutorService newExecutor() {
    return Executors.newSingleThreadExecutor(
        work -> {
          Thread thread = new Thread(null, work, "skep-statement", STACK_BYTES);
          thread.setDaemon(true);
          return thread;
        });
  }
}
