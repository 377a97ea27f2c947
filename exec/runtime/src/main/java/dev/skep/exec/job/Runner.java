package dev.skep.exec.job;

/** Schedules the tasks of one statement's jobs and moves their blocks. */
public interface Runner extends AutoCloseable {
  /** Runs a job to its end, or throws its first real failure. Several threads may call this. */
  JobResult run(Job job);

  /**
   * Whether jobs may go to a cluster. Each then costs seconds, and each task loads its own
   * broadcasts.
   */
  boolean distributed();

  /** Frees every dataset and the scratch space. */
  @Override
  void close();
}
