package dev.skep.exec.yarn;

import dev.skep.exec.cluster.ClusterProgress;
import dev.skep.exec.cluster.ClusterSettings;
import dev.skep.exec.cluster.JobFiles;
import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.job.Dataset;
import dev.skep.exec.job.Job;
import dev.skep.exec.job.JobResult;
import dev.skep.exec.job.Runner;
import dev.skep.exec.local.LocalRunner;
import dev.skep.exec.local.Workers;
import dev.skep.exec.mapreduce.MapReduceRunner;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Setting;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.HadoopSettings;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.exec.tez.TezRunner;
import dev.skep.exec.vector.BatchSink;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Sends each job of a statement to the cluster or keeps it in this process. */
public final class RoutingRunner implements Runner {
  private final TaskEnvironment environment;
  private final ClusterProgress progress;
  private final LocalRunner local;
  private final AtomicReference<@Nullable RuntimeException> failure = new AtomicReference<>();
  private final @Nullable ClusterSessions tez;
  private @Nullable Runner yarn;

  private RoutingRunner(
      Workers workers,
      ClusterSessions sessions,
      TaskEnvironment statement,
      ClusterProgress progress) {
    this.tez = usesTez(statement.settings()) ? sessions : null;
    this.environment =
        new TaskEnvironment(
            statement.settings(),
            statement.memory(),
            statement.spillDirectory(),
            () -> failure.get() != null || statement.cancelled().getAsBoolean());
    this.progress = progress;
    this.local = new LocalRunner(workers, environment, progress);
  }

  /** The runner for one statement. Without a cluster, no Hadoop class is loaded. */
  public static Runner open(
      Workers workers,
      ClusterSessions sessions,
      TaskEnvironment environment,
      ClusterProgress progress) {
    Setting<String> framework = ClusterSettings.FRAMEWORK;
    String name =
        HadoopSettings.get(environment.settings(), framework.key(), framework.defaultText());
    return switch (name.strip().toLowerCase(Locale.ROOT)) {
      case "local" -> new LocalRunner(workers, environment, progress);
      case "yarn" -> new RoutingRunner(workers, sessions, environment, progress);
      default ->
          throw ErrorCode.INVALID_SETTING.raise(name, framework.key(), "expected local or yarn");
    };
  }

  /** Hive's other engine, Spark, gives the same rows, so a script that names it gets Tez. */
  private static boolean usesTez(Settings settings) {
    String name = settings.get(ClusterSettings.ENGINE);
    return switch (name.strip().toLowerCase(Locale.ROOT)) {
      case "tez", "spark" -> true;
      case "mr" -> false;
      default ->
          throw ErrorCode.INVALID_SETTING.raise(
              name, ClusterSettings.ENGINE.key(), "expected tez or mr");
    };
  }

  @Override
  public boolean runsGraphs() {
    return tez != null;
  }

  @Override
  public void expect(long weight) {
    if (tez != null && !isSmall(weight)) {
      yarn();
    }
  }

  /** Small jobs run here first, while the session may still be starting. */
  @Override
  public List<JobResult> runTogether(List<Job> jobs) {
    Map<Integer, JobResult> results = new HashMap<>();
    List<Job> left = new ArrayList<>(jobs);
    while (!left.isEmpty()) {
      List<Job> next =
          left.stream()
              .filter(job -> job.awaited().isEmpty() && (isSmall(job) || mustStayHere(job)))
              .limit(1)
              .toList();
      boolean here = !next.isEmpty();
      next = here ? next : forCluster(left);
      List<JobResult> ended = here ? List.of(local.run(next.get(0))) : yarn().runTogether(next);
      for (int i = 0; i < next.size(); i++) {
        int number = next.get(i).number();
        Dataset rows = ended.get(i).stored();
        results.put(number, ended.get(i));
        left.removeIf(job -> job.number() == number);
        left.replaceAll(job -> job.reading(number, rows));
      }
    }
    return jobs.stream().map(job -> Objects.requireNonNull(results.get(job.number()))).toList();
  }

  /** Those that can go now: not one that must stay here, nor any that awaits such a one. */
  private List<Job> forCluster(List<Job> jobs) {
    Map<Integer, Job> going = new LinkedHashMap<>();
    for (Job job : jobs) {
      if (!mustStayHere(job) && going.keySet().containsAll(job.awaited())) {
        going.put(job.number(), job);
      }
    }
    return List.copyOf(going.values());
  }

  @Override
  public JobResult run(Job job) {
    return route(job, runner -> runner.run(job));
  }

  @Override
  public JobResult stream(Job job, BatchSink rows) {
    return route(job, runner -> runner.stream(job, rows));
  }

  private JobResult route(Job job, Function<Runner, JobResult> work) {
    try {
      return work.apply(isSmall(job) || mustStayHere(job) ? local : yarn());
    } catch (RuntimeException e) {
      // The first failure stops the jobs that run beside it, and is what each of them throws.
      throw Objects.requireNonNullElse(failure.compareAndExchange(null, e), e);
    }
  }

  @Override
  public boolean distributed() {
    return true;
  }

  @Override
  public synchronized void close() {
    try (local) {
      if (yarn != null) {
        yarn.close();
      }
    }
  }

  private boolean isSmall(Job job) {
    return isSmall(job.weight() + (job.reduce() == null ? 0 : job.reduce().ownBytes()));
  }

  private boolean isSmall(long weight) {
    Settings settings = environment.settings();
    return settings.get(ClusterSettings.LOCAL_AUTO)
        && weight <= settings.get(ClusterSettings.LOCAL_MAX_BYTES);
  }

  private boolean mustStayHere(Job job) {
    return job.inClient() || needsLocalDisk(job);
  }

  /** A cluster whose scratch space is a local path evidently shares this machine's files. */
  private boolean needsLocalDisk(Job job) {
    Settings settings = environment.settings();
    return JobFiles.all(job).anyMatch(Locations::isLocal)
        && !Locations.isLocal(
            Locations.qualify(settings.get(CoreSettings.SCRATCH_DIRECTORY), settings));
  }

  private synchronized Runner yarn() {
    if (yarn == null) {
      yarn =
          tez == null
              ? new MapReduceRunner(environment, progress)
              : new TezRunner(tez.tez(), environment, progress);
    }
    return yarn;
  }
}
