package dev.skep.exec.local;

import dev.skep.exec.error.ErrorCode;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An engine's task threads. */
public final class Workers implements AutoCloseable {
  /** A pipeline is a chain of calls, as deep as the query is long. */
  private static final long STACK_BYTES = 16 << 20;

  private final int count;
  private final ExecutorService pool;

  public Workers(int count) {
    this.count = count;
    pool =
        Executors.newFixedThreadPool(
            count,
            work -> {
              Thread thread = new Thread(null, work, "skep-task", STACK_BYTES);
              thread.setDaemon(true);
              return thread;
            });
  }

  /** How many tasks run at once. */
  public int count() {
    return count;
  }

  @Override
  public void close() {
    pool.shutdown();
  }

  /**
   * Runs the tasks, in order of their numbers, and returns only when none is running. After a
   * failure the rest are not started, {@code onFailure} is run, and the first failure is thrown.
   */
  <T> List<T> run(int tasks, IntFunction<T> task, Runnable onFailure) {
    if (tasks == 1) {
      return List.of(task.apply(0));
    }
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    List<CompletableFuture<T>> futures =
        IntStream.range(0, tasks)
            .mapToObj(
                number ->
                    CompletableFuture.supplyAsync(
                        () -> {
                          Thread.currentThread().setContextClassLoader(loader);
                          try {
                            if (failure.get() != null) {
                              throw ErrorCode.CANCELLED.raise();
                            }
                            return task.apply(number);
                          } catch (RuntimeException | Error e) {
                            failure.compareAndSet(null, e);
                            onFailure.run();
                            throw e;
                          }
                        },
                        pool))
            .toList();
    try {
      CompletableFuture.allOf(futures.toArray(CompletableFuture<?>[]::new)).join();
    } catch (CompletionException e) {
      if (failure.get() instanceof Error error) {
        throw error;
      }
      throw failure.get() instanceof RuntimeException first ? first : e;
    }
    return futures.stream().map(CompletableFuture::join).toList();
  }
}
