package dev.skep.exec.storage;

import dev.skep.exec.setting.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;

/** Sends independent requests to an object store side by side, as each mostly waits. */
public final class Requests {
  private Requests() {}

  /**
   * The answers, in order. After a failure no more are sent, and it is thrown only once those under
   * way have ended, so that the caller can take stock.
   */
  public static <T, R> List<R> map(List<T> items, Settings settings, Function<T, R> request) {
    if (items.size() <= 1) {
      return items.stream().map(request).toList();
    }
    ExecutorService threads = threads(settings);
    AtomicBoolean failed = new AtomicBoolean();
    try {
      List<CompletableFuture<Optional<R>>> answers = new ArrayList<>();
      for (T item : items) {
        answers.add(CompletableFuture.supplyAsync(() -> send(item, request, failed), threads));
      }
      CompletableFuture.allOf(answers.toArray(CompletableFuture<?>[]::new)).join();
      return answers.stream().map(answer -> answer.join().orElseThrow()).toList();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    } finally {
      threads.shutdown();
    }
  }

  public static <T> void forEach(List<T> items, Settings settings, Consumer<T> request) {
    map(
        items,
        settings,
        item -> {
          request.accept(item);
          return item;
        });
  }

  /** Threads are started only as requests come. */
  static ExecutorService threads(Settings settings) {
    return Executors.newFixedThreadPool(
        (int) Math.max(1, Math.min(1024, settings.get(ObjectStores.REQUESTS))),
        task -> {
          Thread thread = new Thread(task, "skep-store-request");
          thread.setDaemon(true);
          return thread;
        });
  }

  private static <T, R> Optional<R> send(T item, Function<T, R> request, AtomicBoolean failed) {
    try {
      return failed.get() ? Optional.empty() : Optional.of(request.apply(item));
    } catch (RuntimeException e) {
      failed.set(true);
      throw e;
    }
  }
}
