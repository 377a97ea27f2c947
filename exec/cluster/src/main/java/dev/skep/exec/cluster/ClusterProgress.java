package dev.skep.exec.cluster;

import dev.skep.exec.local.LocalRunner;

/** Hears, on any thread, how a statement's jobs get on, wherever they run. */
public interface ClusterProgress extends LocalRunner.Progress {
  /** YARN has accepted a job. */
  void submitted(int job, String applicationId, String trackingUrl);
}
