package dev.skep.cli;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.Warning;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.session.Outcome;
import dev.skep.session.Output;
import dev.skep.session.ResultHeader;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Prints rows on standard output, and everything else on standard error. */
final class Console implements Output {
  private final Streams streams;
  private final PrintStream err;
  private final Style style;
  private final ProgressBar progress;
  private final Consumer<Outcome> report;

  /**
   * How much is printed, and how.
   *
   * @param timed whether each success is told, with its time
   * @param log where the stack traces are
   */
  record Style(
      ResultFormat format,
      PrintOptions options,
      boolean silent,
      boolean verbose,
      boolean timed,
      Optional<Path> log) {
    Style untimed() {
      return new Style(format, options, silent, verbose, false, log);
    }
  }

  Console(Streams streams, Style style, Consumer<Outcome> report) {
    this.streams = streams;
    this.err = streams.err();
    this.style = style;
    this.progress = new ProgressBar(err, streams.interactive() && !style.silent());
    this.report = report;
  }

  /** For one value of a backfill, whose output waits for its turn. */
  Console redirected(Streams own, Consumer<Outcome> outcomes) {
    return new Console(own, style.untimed(), outcomes);
  }

  Console silenced() {
    return new Console(
        streams,
        new Style(style.format(), style.options(), true, style.verbose(), false, style.log()),
        report);
  }

  @Override
  public BatchSink rows(ResultHeader header) {
    RowPrinter printer = style.format().printer(header, style.options(), streams.out());
    return new BatchSink() {
      @Override
      public void accept(Batch batch) {
        progress.hide();
        printer.accept(batch);
      }

      @Override
      public void finish() {
        progress.hide();
        printer.finish();
      }
    };
  }

  @Override
  public void starting(String statement) {
    progress.restart();
    if (style.verbose()) {
      streams.print(statement + "\n");
    }
  }

  @Override
  public void note(String message) {
    if (!style.silent()) {
      progress.erase();
      err.println(message);
    }
  }

  /** Prints a part of an error, even when silent. */
  void tell(String message) {
    progress.erase();
    err.println(message);
  }

  /** For a failure that is no statement's. */
  void fail(SkepException failure) {
    tell("FAILED: " + failure.describe());
  }

  @Override
  public void tasksDone(int job, boolean reducing, int done, int total) {
    progress.show(job, reducing, done, total);
  }

  @Override
  public void vertices(List<String> vertices, boolean forLog) {
    if (streams.interactive()) {
      progress.show(vertices);
    } else {
      Output.super.vertices(vertices, forLog);
    }
  }

  /** Printed even when silent, because schedulers find the application to kill in this line. */
  @Override
  public void submitted(int job, String applicationId, String trackingUrl) {
    progress.erase();
    err.println("Starting job " + job + " = " + applicationId + ", Tracking URL = " + trackingUrl);
  }

  @Override
  public void finished(Outcome outcome) {
    progress.hide();
    report.accept(outcome);
    for (Warning warning : outcome.warnings()) {
      err.println("WARNING: " + outcome.position() + " " + warning);
    }
    SkepException failure = outcome.failure();
    if (failure != null && failure.code() == ErrorCode.OUTPUT_CLOSED) {
      return;
    } else if (failure != null) {
      err.println("FAILED: " + failure.describe());
      if (failure.code() == ErrorCode.INTERNAL) {
        style.log().ifPresent(log -> err.println("The stack trace is in " + log));
      }
    } else if (outcome.analysis() != null
        && outcome.skipped() == null
        && style.timed()
        && !style.silent()) {
      String fetched = outcome.rows() == 0 ? "" : ", Fetched: " + outcome.rows() + " row(s)";
      Long changed = outcome.rowsChanged();
      String rows = changed == null ? fetched : ", Changed: " + changed + " row(s)";
      err.println("OK\nTime taken: " + outcome.elapsed().toMillis() / 1000.0 + " seconds" + rows);
    }
  }
}
