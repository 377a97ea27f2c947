package dev.skep.session.client;

/** How far a {@link RunningStatement} has come. It only moves down this list. */
public enum StatementStatus {
  PENDING,
  RUNNING,
  /** Rows can be fetched, while more are computed. The statement may still fail. */
  STREAMING,
  FINISHED,
  CANCELLED,
  TIMED_OUT,
  FAILED;

  /** Whether the session is free again. Rows may still wait to be fetched. */
  public boolean hasEnded() {
    return compareTo(STREAMING) > 0;
  }
}
