package dev.skep.exec.tez;

import dev.skep.exec.cluster.ClusterProgress;
import dev.skep.exec.cluster.Diagnostics;
import dev.skep.exec.cluster.Scratch;
import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.job.Job;
import dev.skep.exec.job.JobResult;
import dev.skep.exec.job.Runner;
import dev.skep.exec.storage.HadoopSettings;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.exec.vector.BatchSink;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.tez.dag.api.DAG;
import org.apache.tez.dag.api.TezException;
import org.apache.tez.dag.api.Vertex;
import org.apache.tez.dag.api.client.DAGClient;
import org.apache.tez.dag.api.client.DAGStatus;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs one statement's jobs in a Tez session. Scheduling, retries and the shuffle are Tez's. */
public final class TezRunner implements Runner {
  private static final Logger LOG = LoggerFactory.getLogger(TezRunner.class);

  /** A graph is tried in this many sessions, as long as each is lost under it. */
  private static final int SESSIONS_TRIED = 3;

  private final TezSessions sessions;
  private final TaskEnvironment environment;
  private final ClusterProgress progress;
  private final SessionKey key;
  private final Scratch scratch;
  private final DagWriter writer;
  private final Set<ApplicationId> told = new HashSet<>();
  private int rounds;
  private volatile @Nullable TezSession borrowed;

  public TezRunner(TezSessions sessions, TaskEnvironment environment, ClusterProgress progress) {
    this.sessions = sessions;
    this.environment = environment;
    this.progress = progress;
    Configuration configuration = HadoopSettings.configuration(environment.settings());
    try {
      key = SessionKey.of(environment.settings());
      sessions.prepare(key, environment);
    } catch (IOException e) {
      throw ErrorCode.JOB_FAILED.raise("starting a Tez session", e.getMessage()).causedBy(e);
    }
    scratch = Scratch.ofStatement(environment, configuration);
    writer = new DagWriter(environment, configuration, scratch);
  }

  @Override
  public JobResult run(Job job) {
    return runTogether(List.of(job)).get(0);
  }

  @Override
  public JobResult stream(Job job, BatchSink rows) {
    JobResult result = run(job);
    result.stored().drainTo(rows, environment);
    return result;
  }

  @Override
  public boolean distributed() {
    return true;
  }

  @Override
  public boolean runsGraphs() {
    return true;
  }

  @Override
  public List<JobResult> runTogether(List<Job> jobs) {
    for (int tried = 1; ; tried++) {
      try {
        return runInSession(jobs);
      } catch (IOException | TezException e) {
        if (environment.cancelled().getAsBoolean()) {
          throw ErrorCode.CANCELLED.raise().causedBy(e);
        } else if (tried == SESSIONS_TRIED) {
          throw ErrorCode.JOB_FAILED
              .raise(
                  "job " + jobs.get(0).number(),
                  Diagnostics.summarize(String.valueOf(e.getMessage())))
              .causedBy(e);
        }
        LOG.warn("The Tez session is lost, and is replaced", e);
      } catch (InterruptedException e) {
        throw ErrorCode.CANCELLED.raise().causedBy(e);
      }
    }
  }

  /** May come while a graph runs, from a thread that has given up waiting for its statement. */
  @Override
  public void close() {
    TezSession session = borrowed;
    if (session != null) {
      sessions.discard(session);
    }
    scratch.delete();
  }

  private List<JobResult> runInSession(List<Job> jobs)
      throws IOException, TezException, InterruptedException {
    int number = jobs.get(0).number();
    TezSession session = sessions.borrow(key, environment, accepted -> announce(number, accepted));
    borrowed = session;
    boolean idle = false;
    try {
      TezSession.Accepted accepted = session.ready();
      idle = true;
      announce(number, accepted);
      DagWriter.Round round = new DagWriter.Round(++rounds, scratch.newPath("graph"));
      DAG dag = describe(jobs, round, accepted);
      idle = false;
      DAGStatus status;
      try (DAGClient client = accepted.client().submitDAG(dag)) {
        List<String> vertices =
            dag.getVertices().stream().map(Vertex::getName).sorted(Graph.NAME_ORDER).toList();
        status =
            new RunningGraph(session, client, vertices, progress).follow(environment.cancelled());
      }
      GraphResults left = new GraphResults(round, environment.settings());
      if (status.getState() != DAGStatus.State.SUCCEEDED) {
        idle = true;
        throw environment.cancelled().getAsBoolean()
            ? ErrorCode.CANCELLED.raise()
            : left.failure(status, "job " + number + " (" + accepted.id() + ")");
      }
      List<JobResult> results =
          left.results(jobs, accepted.id().toString(), environment.cancelled());
      idle = true;
      return results;
    } finally {
      borrowed = null;
      if (idle) {
        sessions.giveBack(session, environment.cancelled().getAsBoolean());
      } else {
        sessions.discard(session);
      }
    }
  }

  private DAG describe(List<Job> jobs, DagWriter.Round round, TezSession.Accepted session) {
    try {
      var files = session.files().ofTasks(environment.settings(), scratch);
      return writer.write(
          jobs,
          round,
          new DagWriter.Containers(
              session.configuration(), files, session.tokens(), session.nodes()));
    } catch (IOException e) {
      throw ErrorCode.JOB_FAILED.raise("job " + jobs.get(0).number(), e.getMessage()).causedBy(e);
    }
  }

  private void announce(int job, TezSession.Accepted session) {
    if (told.add(session.id())) {
      progress.submitted(job, session.id().toString(), session.trackingUrl());
    }
  }
}
