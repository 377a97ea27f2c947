package dev.skep.session.client;

import dev.skep.session.Outcome;
import dev.skep.session.Output;

/** Hears, on any thread, all that an {@link Output} does but for the rows. */
public interface StatementListener {
  StatementListener NONE = new StatementListener() {};

  default void starting(String statement) {}

  default void analyzed() {}

  default void note(String message) {}

  default void tasksDone(int job, boolean reducing, int done, int total) {}

  default void submitted(int job, String applicationId, String trackingUrl) {}

  default void finished(Outcome outcome) {}
}
