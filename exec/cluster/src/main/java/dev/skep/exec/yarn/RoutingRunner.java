package dev.skep.exec.yarn;

import dev.skep.exec.cluster.ClusterProgress;
import dev.skep.exec.cluster.ClusterSettings;
import dev.skep.exec.cluster.JobFiles;
import dev.skep.exec.error.ErrorCode;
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
import dev.skep.exec.vector.BatchSink;
import java.util.Locale;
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
  private @Nullable MapReduceRunner yarn;

  private RoutingRunner(Workers workers, TaskEnvironment statement, ClusterProgress progress) {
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
      Workers workers, TaskEnvironment environment, ClusterProgress progress) {
    Setting<String> framework = ClusterSettings.FRAMEWORK;
    String name =
        HadoopSettings.get(environment.settings(), framework.key(), framework.defaultText());
    return switch (name.strip().toLowerCase(Locale.ROOT)) {
      case "local" -> new LocalRunner(workers, environment, progress);
      case "yarn" -> new RoutingRunner(workers, environment, progress);
      default ->
          throw ErrorCode.INVALID_SETTING.raise(name, framework.key(), "expected local or yarn");
    };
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
      boolean here = job.inClient() || isSmall(job) || needsLocalDisk(job);
      return work.apply(here ? local : yarn());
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
    Settings settings = environment.settings();
    long besides = job.reduce() == null ? 0 : job.reduce().ownBytes();
    return settings.get(ClusterSettings.LOCAL_AUTO)
        && job.weight() + besides <= settings.get(ClusterSettings.LOCAL_MAX_BYTES);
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
      yarn = new MapReduceRunner(environment, progress);
    }
    return yarn;
  }
}
