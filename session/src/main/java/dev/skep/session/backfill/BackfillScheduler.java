package dev.skep.session.backfill;

import dev.skep.session.footprint.Footprint;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/**
 * Starts values in their order, each once no running one conflicts with it, so that the tables end
 * as if they had run one by one. A value that conflicts with a failed one is not run.
 */
public final class BackfillScheduler {
  /** Values that have ended wait for their turn with their output, so only so many may. */
  private static final int MOST_UNREPORTED = 64;

  /** One value's run. All but {@link #run} are called on the scheduler's thread. */
  public interface Value {
    /** What the script would read and write if it ran now. */
    Footprint survey();

    ValueStatus run();

    /** All earlier values have been reported, so its output may be shown. */
    void takeTurn();

    void report(ValueStatus status);
  }

  private record Started(Value value, Footprint footprint, CompletableFuture<ValueStatus> status) {
    boolean isRunning() {
      return !status.isDone();
    }

    boolean isUndone() {
      return status.isDone() && !status.join().isDone();
    }
  }

  private final int parallelism;
  private final boolean keepGoing;
  private final BooleanSupplier stopped;
  private final Deque<Started> unreported = new ArrayDeque<>();

  /** Of the reported values that have failed or were not run, the latest first. */
  private final Deque<Footprint> undone = new ArrayDeque<>();

  /**
   * @param keepGoing whether values run even if they depend on a failed one
   */
  public BackfillScheduler(int parallelism, boolean keepGoing, BooleanSupplier stopped) {
    this.parallelism = parallelism;
    this.keepGoing = keepGoing;
    this.stopped = stopped;
  }

  /** Returns when all have been reported. */
  public void run(Iterable<? extends Value> values) {
    ExecutorService threads = Executors.newCachedThreadPool(BackfillScheduler::newThread);
    try {
      for (Value value : values) {
        Footprint footprint = awaitRoom(value);
        CompletableFuture<ValueStatus> status =
            isBlocked(footprint)
                ? CompletableFuture.completedFuture(ValueStatus.NOT_RUN)
                : CompletableFuture.supplyAsync(value::run, threads);
        unreported.add(new Started(value, footprint, status));
        report();
      }
      awaitNone(each -> true);
    } finally {
      threads.shutdown();
    }
  }

  private Footprint awaitRoom(Value value) {
    if (isBlocked(Footprint.NONE)) {
      return Footprint.UNKNOWN;
    }
    while (true) {
      // A value that ends during the survey may have changed the catalog under it.
      List<Started> meanwhile = running(each -> true);
      Footprint footprint = value.survey();
      List<Started> conflicting =
          meanwhile.stream().filter(each -> footprint.conflictsWith(each.footprint())).toList();
      awaitNone(conflicting::contains);
      if (conflicting.stream().noneMatch(each -> footprint.isRedefinedBy(each.footprint()))) {
        while (running(each -> true).size() >= parallelism
            || unreported.size() >= MOST_UNREPORTED) {
          awaitAny();
        }
        return footprint;
      }
    }
  }

  private boolean isBlocked(Footprint footprint) {
    return stopped.getAsBoolean()
        || (!keepGoing
            && (undone.stream().anyMatch(footprint::conflictsWith)
                || unreported.stream()
                    .anyMatch(
                        each -> each.isUndone() && footprint.conflictsWith(each.footprint()))));
  }

  private List<Started> running(Predicate<Started> test) {
    return unreported.stream().filter(Started::isRunning).filter(test).toList();
  }

  private void awaitNone(Predicate<Started> test) {
    while (!running(test).isEmpty()) {
      awaitAny();
    }
    report();
  }

  private void awaitAny() {
    CompletableFuture<?>[] running =
        running(each -> true).stream().map(Started::status).toArray(CompletableFuture<?>[]::new);
    if (running.length > 0 && !unreported.getFirst().status().isDone()) {
      CompletableFuture.anyOf(running).join();
    }
    report();
  }

  private void report() {
    for (Started first = unreported.peek(); first != null; first = unreported.peek()) {
      first.value().takeTurn();
      if (first.isRunning()) {
        return;
      }
      unreported.remove();
      if (first.isUndone()) {
        undone.push(first.footprint());
      }
      first.value().report(first.status().join());
    }
  }

  private static Thread newThread(Runnable work) {
    Thread thread = new Thread(work, "skep-backfill");
    thread.setDaemon(true);
    return thread;
  }
}
