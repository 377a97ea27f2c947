package dev.skep.exec.tez;

import dev.skep.exec.cluster.ClusterProgress;
import dev.skep.exec.cluster.Diagnostics;
import dev.skep.exec.error.ErrorCode;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.BooleanSupplier;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.tez.common.TezCommonUtils;
import org.apache.tez.dag.api.TezException;
import org.apache.tez.dag.api.client.DAGClient;
import org.apache.tez.dag.api.client.DAGStatus;
import org.apache.tez.dag.api.client.Progress;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Follows a graph in a session until it has ended. */
final class RunningGraph {
  private static final Logger LOG = LoggerFactory.getLogger(RunningGraph.class);
  private static final Duration LOG_INTERVAL = Duration.ofSeconds(3);
  private static final long POLL_MILLIS = 200;

  /** For a kill to take effect, and for YARN to hear that an application master has died. */
  private static final long PATIENCE_MILLIS = 3000;

  /** Killed tasks run on until their nodes hear of it, and may create folders again. */
  private static final long LINGER_MILLIS = 400;

  private final TezSession session;
  private final DAGClient client;
  private final List<String> vertices;
  private final ClusterProgress progress;
  private List<String> told = List.of();
  private List<String> logged = List.of();
  private Instant nextLog = Instant.now().plus(LOG_INTERVAL);

  RunningGraph(
      TezSession session, DAGClient client, List<String> vertices, ClusterProgress progress) {
    this.session = session;
    this.client = client;
    this.vertices = vertices;
    this.progress = progress;
  }

  /**
   * Returns the last status, which says that it was killed if it was cancelled.
   *
   * @throws IOException if the session is lost, or does not answer
   */
  DAGStatus follow(BooleanSupplier cancelled)
      throws IOException, TezException, InterruptedException {
    DAGStatus previous = null;
    Instant heard = Instant.now();
    while (true) {
      DAGStatus status = client.getDAGStatus(null, POLL_MILLIS);
      // Without its application master, Tez repeats the last status, and then asks YARN.
      boolean answered = status != previous && status.getDAGProgress() != null;
      heard = answered ? Instant.now() : heard;
      previous = status;
      tell(status);
      if (status.getState() == DAGStatus.State.SUCCEEDED) {
        return status;
      } else if (cancelled.getAsBoolean()) {
        client.tryKillDAG();
        return lingering(client.waitForCompletion(PATIENCE_MILLIS));
      } else if (status.isCompleted()) {
        boolean tasksFailed =
            status.getState() == DAGStatus.State.FAILED && status.getDAGProgress() != null;
        for (long waited = 0; !tasksFailed && waited < PATIENCE_MILLIS; waited += POLL_MILLIS) {
          checkSession();
          Thread.sleep(POLL_MILLIS);
        }
        return lingering(status);
      } else if (!answered) {
        checkSession();
        checkSilence(Duration.between(heard, Instant.now()));
        Thread.sleep(POLL_MILLIS);
      }
    }
  }

  private static DAGStatus lingering(@Nullable DAGStatus last)
      throws IOException, InterruptedException {
    if (last == null || last.getState() == DAGStatus.State.ERROR) {
      throw new IOException(
          last == null ? "the graph did not stop" : String.join("\n", last.getDiagnostics()));
    }
    Progress tasks = last.getDAGProgress();
    if (tasks != null && tasks.getKilledTaskAttemptCount() > 0) {
      Thread.sleep(LINGER_MILLIS);
    }
    return last;
  }

  /**
   * YARN takes ten minutes to miss an application master whose node is gone. One that has not heard
   * from its client for this long ends itself anyway.
   */
  private void checkSilence(Duration silence) throws IOException {
    long patience =
        TezCommonUtils.getAMClientHeartBeatTimeoutMillis(session.ready().configuration());
    if (patience > 0 && silence.toMillis() > patience) {
      throw new IOException(
          session.ready().id() + " has not answered for " + silence.toSeconds() + " seconds");
    }
  }

  private void checkSession() throws IOException {
    ApplicationReport report = session.report();
    String reason = Diagnostics.summarize(Objects.requireNonNullElse(report.getDiagnostics(), ""));
    if (report.getYarnApplicationState() == YarnApplicationState.KILLED) {
      // Whoever killed it wants the work stopped, not done again.
      throw ErrorCode.JOB_FAILED.raise(report.getApplicationId(), "it was killed. " + reason);
    } else if (report.getFinalApplicationStatus() != FinalApplicationStatus.UNDEFINED) {
      throw new IOException(report.getApplicationId() + " has ended. " + reason);
    }
  }

  private static String describe(String vertex, Progress tasks) {
    StringJoiner others = new StringJoiner(",", "(", ")").setEmptyValue("");
    if (tasks.getRunningTaskCount() > 0) {
      others.add("+" + tasks.getRunningTaskCount());
    }
    if (tasks.getFailedTaskAttemptCount() > 0) {
      others.add("-" + tasks.getFailedTaskAttemptCount());
    }
    return vertex + ": " + tasks.getSucceededTaskCount() + others + "/" + tasks.getTotalTaskCount();
  }

  private void tell(DAGStatus status) {
    Map<String, Progress> byName = Objects.requireNonNullElse(status.getVertexProgress(), Map.of());
    List<String> now = new ArrayList<>();
    for (String name : vertices) {
      Progress tasks = byName.get(name);
      if (tasks != null) {
        now.add(describe(name, tasks));
      }
    }
    boolean forLog =
        !now.equals(logged) && (status.isCompleted() || Instant.now().isAfter(nextLog));
    if (!now.isEmpty() && (forLog || !now.equals(told))) {
      told = now;
      progress.vertices(now, forLog);
      if (forLog) {
        logged = now;
        nextLog = Instant.now().plus(LOG_INTERVAL);
        LOG.info("{}: {}", client.getDagIdentifierString(), now);
      }
    }
  }
}
