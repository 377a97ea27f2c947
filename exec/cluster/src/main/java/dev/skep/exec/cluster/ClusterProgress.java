package dev.skep.exec.cluster;

import dev.skep.exec.local.LocalRunner;
import java.util.List;

/** Hears, on any thread, how a statement's jobs get on, wherever they run. */
public interface ClusterProgress extends LocalRunner.Progress {
  /** YARN has accepted the application that runs a job. */
  void submitted(int job, String applicationId, String trackingUrl);

  /**
   * The tasks of the running graph have changed.
   *
   * @param vertices each as Hive writes it: {@code Map 1: done(+running,-failed)/total}
   * @param forLog set every few seconds and at the graph's end, when a log should get a line
   */
  void vertices(List<String> vertices, boolean forLog);
}
