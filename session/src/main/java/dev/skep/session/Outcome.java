package dev.skep.session;

import dev.skep.compiler.stage.JobSummary;
import dev.skep.exec.error.Position;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.Warning;
import dev.skep.hooks.Analysis;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What became of a statement.
 *
 * @param position where it stands in its script; null if it could not even be read
 * @param analysis null for a command such as SET, which is not SQL
 * @param rows how many it returned
 * @param rowsWritten by an INSERT or CREATE TABLE AS SELECT that has succeeded
 * @param rowsChanged by an UPDATE, DELETE or MERGE that has committed; otherwise null
 * @param skipped why it was passed over, if it was
 */
public record Outcome(
    @Nullable Position position,
    Instant started,
    Duration elapsed,
    @Nullable Analysis analysis,
    long rows,
    long rowsWritten,
    @Nullable Long rowsChanged,
    Supplier<List<JobSummary>> jobs,
    List<Warning> warnings,
    @Nullable SkepException failure,
    @Nullable String skipped) {
  /** Of text that could not even be read as a statement. */
  static Outcome unread(SkepException failure) {
    return new Outcome(
        failure.position(),
        Instant.now(),
        Duration.ZERO,
        null,
        0,
        0,
        null,
        List::of,
        List.of(),
        failure,
        null);
  }

  public Outcome asSkipped(String reason) {
    return new Outcome(
        position,
        started,
        elapsed,
        analysis,
        rows,
        rowsWritten,
        rowsChanged,
        jobs,
        warnings,
        null,
        reason);
  }

  /** Hive's name for the kind of statement; null for a command, or if it did not compile. */
  public @Nullable String operation() {
    return analysis == null ? null : analysis.operation();
  }
}
