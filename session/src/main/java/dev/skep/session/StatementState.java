package dev.skep.session;

import dev.skep.compiler.stage.QueryOutcome;
import dev.skep.exec.error.Position;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.exec.write.WrittenRows;
import dev.skep.hooks.Analysis;
import dev.skep.hooks.Execution;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** What one statement has come to so far. Its steps fill it in, and it outlasts their failure. */
final class StatementState {
  final Settings settings;
  final Turn turn;
  final Output output;
  final Instant started = Instant.now();
  volatile Warnings warnings;
  volatile StatementScope scope;

  /** Runs again and again while the statement waits for a lock. */
  volatile Runnable whileLockedOut = () -> {};

  volatile @Nullable Hooks hooks;
  volatile @Nullable Analysis analysis;
  volatile QueryOutcome jobs = new QueryOutcome(List.of(), Map.of(), List::of);
  volatile @Nullable Long rowsChanged;
  private final AtomicLong rows = new AtomicLong();
  private volatile @Nullable BatchSink reader;

  StatementState(Settings settings, Output output, StatementScope scope) {
    this(settings, output, scope, Turn.now());
  }

  StatementState(Settings settings, Output output, StatementScope scope, Turn turn) {
    this.turn = turn;
    this.settings = settings;
    this.warnings = new Warnings(settings.get(CoreSettings.STRICT));
    this.output = output;
    this.scope = scope;
  }

  /** Streams a result's rows, if it has any, to the output. */
  void deliver(StatementResult result) {
    if (result instanceof StatementResult.Rows given) {
      checkWanted();
      BatchSink sink = Objects.requireNonNullElseGet(reader, () -> output.rows(given.header()));
      reader = sink;
      given.source().accept(counting(sink));
    }
  }

  /** Nothing that the statement writes may become visible before this has returned. */
  void beginCommit() {
    turn.await(scope);
    scope.beginCommit();
  }

  /** Whether nobody has seen anything of the failed statement, so that it can start afresh. */
  boolean canRestart() {
    return !scope.isCommitting() && !scope.isCancelled() && rows.get() == 0;
  }

  void restart() {
    scope = scope.successor();
    warnings = new Warnings(settings.get(CoreSettings.STRICT));
  }

  private BatchSink counting(BatchSink sink) {
    return new BatchSink() {
      @Override
      public void accept(Batch batch) {
        checkWanted();
        rows.addAndGet(batch.size());
        sink.accept(batch);
      }

      @Override
      public boolean wantsMore() {
        return sink.wantsMore();
      }

      @Override
      public void finish() {
        checkWanted();
        sink.finish();
      }
    };
  }

  /** A statement that has committed must not end as cancelled. */
  private void checkWanted() {
    if (!scope.isCommitting()) {
      scope.checkCancelled();
    }
  }

  Execution execution(Execution.Stage stage, @Nullable String error) {
    Analysis known = Objects.requireNonNullElse(analysis, Analysis.UNKNOWN);
    return new Execution(stage, known, elapsed(), jobs.counters(), warnings.list(), error);
  }

  private Duration elapsed() {
    return Duration.between(started, Instant.now()).minus(turn.waited());
  }

  private long rowsWritten() {
    return jobs.notes().stream()
        .mapToLong(note -> note instanceof WrittenRows file ? file.rows() : 0)
        .sum();
  }

  Outcome outcome(Position position, @Nullable SkepException failure) {
    return new Outcome(
        position,
        started,
        elapsed(),
        analysis,
        rows.get(),
        failure == null && rowsChanged == null ? rowsWritten() : 0,
        rowsChanged,
        jobs.jobs(),
        warnings.list(),
        failure,
        null);
  }
}
