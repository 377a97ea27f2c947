package dev.skep.exec.job;

import dev.skep.exec.vector.BatchSink;
import java.util.List;

/** Schedules the tasks of one statement's jobs and moves their blocks. */
public interface Runner extends AutoCloseable {
  /** Runs a job to its end, or throws its first real failure. Several threads may call this. */
  JobResult run(Job job);

  /**
   * Runs a job whose stored rows only the user reads. The sink gets them on the calling thread, in
   * the order of the tasks and each once, perhaps while tasks still run. It is not finished.
   *
   * @return a result whose dataset has its measured size, but can no longer be read
   */
  JobResult stream(Job job, BatchSink rows);

  /**
   * Whether jobs may go to a cluster. Each then costs seconds, and each task loads its own
   * broadcasts.
   */
  boolean distributed();

  /** Whether jobs had better be {@linkplain #runTogether run together} than on several threads. */
  default boolean runsGraphs() {
    return false;
  }

  /**
   * Runs jobs as one graph, if the runner {@link #runsGraphs}. A job may read the {@link
   * PendingRows} of one before it, whose dataset then need have nothing but its measured size.
   *
   * @return a result for each job, in their order
   */
  default List<JobResult> runTogether(List<Job> jobs) {
    throw new UnsupportedOperationException("jobs run one by one");
  }

  /** Tells that a job with so much input is to come, for which the runner may get ready. */
  default void expect(long weight) {}

  /** Frees every dataset and the scratch space. */
  @Override
  void close();
}
