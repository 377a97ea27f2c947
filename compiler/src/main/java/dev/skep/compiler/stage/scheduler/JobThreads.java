package dev.skep.compiler.stage.scheduler;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import java.util.Optional;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Runs jobs side by side for the one thread that schedules them. */
final class JobThreads<T> {
  /** Opening or shipping a pipeline takes a chain of calls as deep as the query is long. */
  private static final long STACK_BYTES = 256L << 20;

  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          work -> {
            Thread thread = new Thread(null, work, "skep-job", STACK_BYTES);
            thread.setDaemon(true);
            return thread;
          });
  private final CompletionService<T> ended = new ExecutorCompletionService<>(threads);
  private int running;

  void start(Supplier<T> job) {
    Future<T> unused = ended.submit(job::get);
    running++;
  }

  /** The jobs whose results have not been taken. */
  int running() {
    return running;
  }

  /** The result of a job that has ended, if one has. Throws what the job threw. */
  Optional<T> poll() {
    return Optional.ofNullable(ended.poll()).map(this::result);
  }

  /** Waits for a job to end. Throws what the job threw. */
  T take() {
    try {
      return result(ended.take());
    } catch (InterruptedException e) {
      throw interrupted(e);
    }
  }

  /** Returns when no job runs, so that none writes a file after its statement was rolled back. */
  void shutDown() {
    threads.shutdown();
    try {
      threads.awaitTermination(Long.MAX_VALUE, TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      threads.shutdownNow();
      Thread.currentThread().interrupt();
    }
  }

  private T result(Future<T> job) {
    running--;
    try {
      return job.get();
    } catch (InterruptedException e) {
      throw interrupted(e);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException failure
          ? failure
          : ErrorCode.INTERNAL.raise(String.valueOf(e.getCause())).causedBy(e);
    }
  }

  private static SkepException interrupted(InterruptedException e) {
    Thread.currentThread().interrupt();
    return ErrorCode.CANCELLED.raise().causedBy(e);
  }
}
