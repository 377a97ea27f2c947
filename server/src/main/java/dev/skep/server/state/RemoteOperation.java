package dev.skep.server.state;

import dev.skep.exec.error.SkepException;
import dev.skep.session.ResultHeader;
import dev.skep.session.client.StatementStatus;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Work that a client has a handle for. It takes a turn in the {@link StatementQueue}. */
public abstract sealed class RemoteOperation permits StatementOperation, ListingOperation {
  /** Roughly what an operation's plan and bookkeeping take. */
  private static final long OVERHEAD_BYTES = 32 << 10;

  final RemoteSession owner;
  final Activity activity = new Activity();

  /** Completes, with the time, once its turn is over and the next operation can have it. */
  final CompletableFuture<Long> ended = new CompletableFuture<>();

  private final Handle handle = Handle.random();
  private final long startedMillis = System.currentTimeMillis();
  private final OperationLog log = new OperationLog();

  RemoteOperation(RemoteSession owner) {
    this.owner = owner;
  }

  public final Handle handle() {
    return handle;
  }

  public final OperationLog log() {
    return log;
  }

  public final long startedMillis() {
    return startedMillis;
  }

  /** Zero until it has ended. */
  public final long endedMillis() {
    return ended.getNow(0L);
  }

  /** Waits for a limited time until rows can be fetched or it has ended. */
  public abstract StatementStatus status(Duration patience) throws InterruptedException;

  public abstract Optional<SkepException> failure();

  /** Waits until it is known; empty if there are no rows to fetch. */
  public abstract Optional<ResultHeader> header() throws InterruptedException;

  /** Until the operation has answered, this goes by its text. */
  public abstract boolean hasResultSet();

  /** The rows that it wrote or changed, or -1 if it has a result. */
  public abstract long updateCount();

  public List<PhaseProgress> progress() {
    return List.of();
  }

  /** Whether its session wants the progress drawn. */
  public boolean showsProgress() {
    return false;
  }

  public final ResultCursor.Page fetch(boolean fromStart, int rows) throws InterruptedException {
    try (Activity.Use unused = activity.begin();
        Activity.Use unusedToo = owner.activity.begin()) {
      ResultCursor.Page page = cursor().next(fromStart, rows);
      if (page.last()) {
        ended.join();
      }
      return page;
    }
  }

  /** Returns once it has stopped, unless a commit takes long. */
  public final void cancel() {
    stop();
    await(ended, Duration.ofSeconds(5));
  }

  /** Stops it, and makes its handle invalid. */
  public final void discard() {
    owner.close(this);
  }

  final boolean hasUnfetchedRows() {
    return failure().isEmpty() && hasResultSet() && !cursor().isExhausted();
  }

  /** Does the work, and throws nothing. */
  abstract void run();

  /** Asks it to stop, and does not wait. */
  abstract void stop();

  /** The same, for a reason that the client is told. */
  abstract void stop(SkepException why);

  /** Another operation waits for the session, so this one must not wait for its reader. */
  abstract void giveWay();

  /** Stops it, waits for that, and frees its rows. */
  abstract void close();

  abstract ResultCursor cursor();

  long heldBytes() {
    return OVERHEAD_BYTES + log.sizeInBytes();
  }

  long fileBytes() {
    return 0;
  }

  static void await(CompletableFuture<?> event, Duration patience) {
    if (!event.isDone()) {
      event
          .thenApply(unused -> true)
          .completeOnTimeout(false, patience.toNanos(), TimeUnit.NANOSECONDS)
          .join();
    }
  }
}
