package dev.skep.session;

import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.session.footprint.Footprint;

/** Adds up the footprints of a script that is checked, and prints nothing. */
final class ScriptSurvey implements Output {
  private Footprint footprint = Footprint.NONE;
  private boolean sql;

  synchronized Footprint footprint() {
    return footprint;
  }

  synchronized void add(Footprint more) {
    footprint = footprint.plus(more);
  }

  @Override
  public void starting(String statement) {
    CommandLine.Kind kind = CommandLine.parse(statement).map(CommandLine::kind).orElse(null);
    sql = kind == null;
    if (kind == CommandLine.Kind.DFS || kind == CommandLine.Kind.SHELL) {
      add(Footprint.UNKNOWN);
    }
  }

  /** A statement that could not be analyzed may touch anything once it can. */
  @Override
  public void finished(Outcome outcome) {
    if (outcome.failure() != null || (sql && outcome.analysis() == null)) {
      add(Footprint.UNKNOWN);
    }
  }

  @Override
  public BatchSink rows(ResultHeader header) {
    return new BatchSink() {
      @Override
      public void accept(Batch batch) {}

      @Override
      public void finish() {}
    };
  }
}
