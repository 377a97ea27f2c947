package dev.skep.session.client;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.Warning;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.session.Failures;
import dev.skep.session.Outcome;
import dev.skep.session.ResultHeader;
import dev.skep.session.Session;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A statement, or a script whose result is its last statement's, that one thread runs while others
 * watch it and pull its rows. Its session must run nothing else until it has ended.
 */
public final class RunningStatement implements Runnable, AutoCloseable {
  private final Session session;
  private final String script;
  private final StatementLimits limits;
  private final StatementListener listener;
  private final CountDownLatch answered = new CountDownLatch(1);
  private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
  private final List<Warning> warnings = new ArrayList<>();
  private StatementStatus state = StatementStatus.PENDING;
  private @Nullable ResultChannel result;
  private @Nullable Outcome outcome;
  private @Nullable SkepException stop;
  private @Nullable SkepException failure;
  private boolean released;

  public RunningStatement(
      Session session, String script, StatementLimits limits, StatementListener listener) {
    this.session = session;
    this.script = script;
    this.limits = limits;
    this.listener = listener;
  }

  /** Returns when the statement has ended, and throws nothing. */
  @Override
  public void run() {
    synchronized (this) {
      if (state != StatementStatus.PENDING) {
        return;
      }
      state = StatementStatus.RUNNING;
    }
    SkepException thrown = null;
    try {
      if (!limits.timeout().isZero()) {
        new Deadline(this::timeAllowed, ended, this::timeOut).watch();
      }
      session.execute(script, new Receiver(new LastStatement(script)));
      if (session.hasEnded() && outcome().isEmpty()) {
        // A session that has ended passes over a script without a word.
        throw ErrorCode.CANCELLED.raise();
      }
    } catch (RuntimeException | Error e) {
      thrown = Failures.explain(e);
    }
    end(thrown);
  }

  public synchronized StatementStatus state() {
    return state;
  }

  /** Waits until rows can be fetched or the statement has ended; false if the time runs out. */
  public boolean awaitResult(Duration patience) throws InterruptedException {
    return answered.await(patience.toNanos(), TimeUnit.NANOSECONDS);
  }

  public void awaitResult() throws InterruptedException {
    answered.await();
  }

  /** A statement with many rows ends only if they are fetched or {@linkplain #release released}. */
  public void awaitEnd() {
    ended.join();
  }

  /** Empty if there is no result, or none yet. */
  public synchronized Optional<ResultHeader> header() {
    return Optional.ofNullable(answered.getCount() > 0 || result == null ? null : result.header());
  }

  /**
   * Waits for between one and {@code most} rows, which the caller may keep. At the end it returns
   * null, or throws the statement's failure.
   */
  public @Nullable Batch next(int most) throws InterruptedException {
    awaitResult();
    ResultChannel rows;
    synchronized (this) {
      rows = result;
      if (rows == null && failure != null) {
        throw failure;
      }
    }
    return rows == null ? null : rows.take(Math.max(1, most));
  }

  public synchronized Optional<SkepException> failure() {
    return Optional.ofNullable(failure);
  }

  /** Of the latest statement that has ended. */
  public synchronized Optional<Outcome> outcome() {
    return Optional.ofNullable(outcome);
  }

  /** The rows that the last statement wrote to tables or changed, or -1 if it has a result. */
  public synchronized long updateCount() {
    if (result != null) {
      return -1;
    }
    return outcome == null
        ? 0
        : Objects.requireNonNullElse(outcome.rowsChanged(), outcome.rowsWritten());
  }

  /** Of the statements that have ended. */
  public synchronized List<Warning> warnings() {
    return List.copyOf(warnings);
  }

  /** The heap that its unfetched rows take. */
  public synchronized long heldBytes() {
    return result == null ? 0 : result.heldBytes();
  }

  /** The disk that its unfetched rows take. */
  public synchronized long fileBytes() {
    return result == null ? 0 : result.fileBytes();
  }

  /** Lets it run to its end, and free its locks, with the unfetched rows going to a file. */
  public synchronized void release() {
    released = true;
    if (result != null) {
      result.release();
    }
  }

  /** Does nothing to a statement that has ended. One that has begun to commit still succeeds. */
  public void cancel() {
    stop(ErrorCode.CANCELLED.raise());
  }

  /** Cancels, waits for the end, and drops the unfetched rows. */
  @Override
  public void close() {
    cancel();
    awaitEnd();
    synchronized (this) {
      if (result != null) {
        result.close();
      }
    }
  }

  private synchronized void stop(SkepException reason) {
    if (state.hasEnded() || stop != null) {
      return;
    }
    stop = reason;
    if (state == StatementStatus.PENDING) {
      end(reason);
    } else {
      session.cancel();
      if (result != null) {
        result.close();
      }
    }
  }

  private synchronized void end(@Nullable SkepException thrown) {
    // A result that was dropped must not pass for a whole one.
    boolean stopped = stop != null && (thrown != null || result != null);
    failure = stopped ? stop : thrown;
    try {
      if (result != null) {
        result.end(failure);
        if (failure != null && state != StatementStatus.STREAMING) {
          dropResult();
        }
      }
    } finally {
      state = failure == null ? StatementStatus.FINISHED : statusAfter(failure);
      answered.countDown();
      ended.complete(true);
    }
  }

  private static StatementStatus statusAfter(SkepException failure) {
    if (failure.code() == ErrorCode.TIMED_OUT) {
      return StatementStatus.TIMED_OUT;
    }
    return failure.code() == ErrorCode.CANCELLED
        ? StatementStatus.CANCELLED
        : StatementStatus.FAILED;
  }

  private synchronized void dropResult() {
    try (ResultChannel unused = result) {
      result = null;
    }
  }

  private synchronized void beginStreaming() {
    if (state == StatementStatus.RUNNING) {
      state = StatementStatus.STREAMING;
      answered.countDown();
    }
  }

  private synchronized Duration timeAllowed() {
    return limits.timeout().plus(result == null ? Duration.ZERO : result.waited());
  }

  private void timeOut() {
    stop(ErrorCode.TIMED_OUT.raise(limits.timeout().toSeconds()));
  }

  private final class Receiver extends ListenedOutput {
    private final LastStatement last;

    Receiver(LastStatement last) {
      super(listener);
      this.last = last;
    }

    @Override
    public void starting(String statement) {
      synchronized (RunningStatement.this) {
        last.starting(statement);
        dropResult();
        if (stop != null) {
          // A session forgets a cancellation that came before its script began.
          session.cancel();
        }
      }
      super.starting(statement);
    }

    @Override
    public BatchSink rows(ResultHeader header) {
      synchronized (RunningStatement.this) {
        if (stop != null || state.hasEnded()) {
          throw ErrorCode.CANCELLED.raise();
        }
        Runnable whenFull = last.isReached() ? RunningStatement.this::beginStreaming : () -> {};
        result = new ResultChannel(header, limits, whenFull);
        if (released || !last.isReached()) {
          result.release();
        }
        return result;
      }
    }

    @Override
    public long maxRows() {
      return limits.maxRows();
    }

    @Override
    public void finished(Outcome finished) {
      synchronized (RunningStatement.this) {
        outcome = finished;
        warnings.addAll(finished.warnings());
      }
      super.finished(finished);
    }
  }
}
