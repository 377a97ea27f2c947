package dev.skep.session;

import dev.skep.exec.cluster.ClusterProgress;
import dev.skep.exec.vector.BatchSink;
import java.util.List;

/** Where a session's results go. */
public interface Output extends ClusterProgress {
  /**
   * Takes one statement's rows, while they are computed; a sink that blocks holds the statement
   * back. A query's sink is finished only if the query succeeds.
   */
  BatchSink rows(ResultHeader header);

  /** How many rows of a result it wants at most, so that a query can stop there; 0 for all. */
  default long maxRows() {
    return 0;
  }

  /** A statement is about to run; its variables are filled in. */
  default void starting(String statement) {}

  /** The statement is valid, and goes on to take its locks. */
  default void analyzed() {}

  /** A line about the work that is neither a row nor a warning. Comes from any thread. */
  default void note(String message) {}

  @Override
  default void tasksDone(int job, boolean reducing, int done, int total) {}

  @Override
  default void submitted(int job, String applicationId, String trackingUrl) {}

  @Override
  default void vertices(List<String> vertices, boolean forLog) {
    if (forLog) {
      note(String.join("  ", vertices));
    }
  }

  /** A statement has ended, well or badly. */
  default void finished(Outcome outcome) {}
}
