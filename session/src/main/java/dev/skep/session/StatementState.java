package dev.skep.session;

import dev.skep.compiler.stage.QueryOutcome;
import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Position;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.value.Text;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.hooks.Analysis;
import dev.skep.hooks.Execution;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** What one statement has come to so far. Its steps fill it in, and it outlasts their failure. */
final class StatementState {
  final Settings settings;
  final Warnings warnings;
  final Output output;
  final BooleanSupplier cancelled;
  final Instant started = Instant.now();
  @Nullable Analysis analysis;
  QueryOutcome jobs = new QueryOutcome(List.of(), Map.of(), List::of);
  private long rows;

  StatementState(Settings settings, Output output, BooleanSupplier cancelled) {
    this.settings = settings;
    this.warnings = new Warnings(settings.get(CoreSettings.STRICT));
    this.output = output;
    this.cancelled = cancelled;
  }

  void checkCancelled() {
    if (cancelled.getAsBoolean()) {
      throw ErrorCode.CANCELLED.raise();
    }
  }

  /** The output's sink for a result, with the rows counted. */
  BatchSink rows(ResultHeader header) {
    BatchSink sink = output.rows(header);
    return new BatchSink() {
      @Override
      public void accept(Batch batch) {
        checkCancelled();
        rows += batch.size();
        sink.accept(batch);
      }

      @Override
      public void finish() {
        sink.finish();
      }
    };
  }

  /** Gives the output a result of strings. */
  void print(List<String> names, List<List<String>> values) {
    ResultHeader header = ResultHeader.ofStrings(names, settings, false);
    Batch batch = Batch.allocate(header.types(), values.size());
    for (List<String> row : values) {
      batch.appendRow(row.stream().map(Text::of).toList());
    }
    BatchSink sink = rows(header);
    sink.accept(batch);
    sink.finish();
  }

  Execution execution(Execution.Stage stage, @Nullable String error) {
    Analysis known = Objects.requireNonNullElse(analysis, Analysis.UNKNOWN);
    return new Execution(stage, known, elapsed(), jobs.counters(), warnings.list(), error);
  }

  private Duration elapsed() {
    return Duration.between(started, Instant.now());
  }

  Outcome outcome(Position position, @Nullable SkepException failure) {
    return new Outcome(position, elapsed(), analysis, rows, jobs.jobs(), warnings.list(), failure);
  }
}
