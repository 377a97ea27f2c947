package dev.skep.session.client;

import dev.skep.session.Outcome;
import dev.skep.session.Output;

/** Passes on to a listener all that a session says, apart from the rows. */
abstract class ListenedOutput implements Output {
  private final StatementListener listener;

  ListenedOutput(StatementListener listener) {
    this.listener = listener;
  }

  @Override
  public void starting(String statement) {
    listener.starting(statement);
  }

  @Override
  public void analyzed() {
    listener.analyzed();
  }

  @Override
  public void note(String message) {
    listener.note(message);
  }

  @Override
  public void tasksDone(int job, boolean reducing, int done, int total) {
    listener.tasksDone(job, reducing, done, total);
  }

  @Override
  public void submitted(int job, String applicationId, String trackingUrl) {
    listener.submitted(job, applicationId, trackingUrl);
  }

  @Override
  public void finished(Outcome outcome) {
    listener.finished(outcome);
  }
}
