package dev.skep.session.backfill;

/** What became of one value of a backfill. */
public enum ValueStatus {
  SUCCEEDED,
  /** An earlier attempt at the backfill has run it. */
  FINISHED_BEFORE,
  FAILED,
  /** It depends on a value that has not succeeded, or the backfill was stopped. */
  NOT_RUN;

  public boolean isDone() {
    return this == SUCCEEDED || this == FINISHED_BEFORE;
  }
}
