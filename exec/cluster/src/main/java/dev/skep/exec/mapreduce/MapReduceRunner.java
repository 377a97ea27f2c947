package dev.skep.exec.mapreduce;

import dev.skep.exec.cluster.AttemptResult;
import dev.skep.exec.cluster.BlockFile;
import dev.skep.exec.cluster.ClusterProgress;
import dev.skep.exec.cluster.Scratch;
import dev.skep.exec.cluster.Shipment;
import dev.skep.exec.cluster.TaskSizes;
import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.job.Dataset;
import dev.skep.exec.job.Job;
import dev.skep.exec.job.JobResult;
import dev.skep.exec.job.MapInput;
import dev.skep.exec.job.Reduce;
import dev.skep.exec.job.Runner;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.HadoopSettings;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.exec.vector.BatchSink;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.client.api.YarnClient;

/**
 * Runs one statement's jobs as MapReduce jobs. Scheduling, retries and speculation are Hadoop's.
 */
public final class MapReduceRunner implements Runner {
  private static final long STOP_PATIENCE_MILLIS = 1500;

  private final Set<Application> running = ConcurrentHashMap.newKeySet();
  private final TaskEnvironment environment;
  private final Settings settings;
  private final ClusterProgress progress;
  private final Scratch scratch;
  private final Shipment shipment;
  private final YarnClient client;

  public MapReduceRunner(TaskEnvironment environment, ClusterProgress progress) {
    this.environment = environment;
    this.settings = environment.settings();
    this.progress = progress;
    Configuration configuration = HadoopSettings.configuration(settings);
    this.scratch = Scratch.ofStatement(environment, configuration);
    try {
      this.shipment = Shipment.forMapReduce(scratch, settings);
    } catch (IOException e) {
      throw ErrorCode.JOB_FAILED.raise("shipping Skep to the cluster", e.getMessage()).causedBy(e);
    }
    this.client = YarnClient.createYarnClient();
    client.init(configuration);
    client.start();
  }

  @Override
  public JobResult run(Job job) {
    JobFolder folder = new JobFolder(scratch.newPath("job"), settings);
    TaskSizes sizes = new TaskSizes(settings);
    List<MapInput> maps =
        job.maps().stream().flatMap(map -> sizes.mapTasks(job, map, scratch).stream()).toList();
    Reduce reduce = job.reduce();
    int reduces = reduce == null ? 0 : sizes.reduceTasks(reduce, reduce.estimatedBytes());
    try (org.apache.hadoop.mapreduce.Job prepared =
        new Submission(job, folder, scratch, shipment, settings).prepare(maps, reduces)) {
      Application application = new Application(job.number(), prepared, client, folder);
      running.add(application);
      try {
        application.run(maps.size(), reduces, progress, environment.cancelled());
      } finally {
        running.remove(application);
      }
      List<AttemptResult> mapped = folder.results(false, maps.size());
      List<AttemptResult> reduced = folder.results(true, reduces);
      return new JobResult(
          dataset(job, reduces == 0 ? mapped : reduced, folder),
          mapped.stream().map(AttemptResult::summary).toList(),
          reduced.stream().map(AttemptResult::summary).toList(),
          application.id().toString());
    } catch (IOException e) {
      throw ErrorCode.JOB_FAILED.raise("job " + job.number(), e.getMessage()).causedBy(e);
    }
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

  /** May come while jobs run, from a thread that has given up waiting for their statement. */
  @Override
  public void close() {
    stopRunningJobs();
    scratch.delete();
    client.stop();
  }

  /** On threads of their own, since Hadoop waits for a lost resource manager for many minutes. */
  private void stopRunningJobs() {
    List<Application> applications = List.copyOf(running);
    CountDownLatch stopped = new CountDownLatch(applications.size());
    for (Application application : applications) {
      Thread stopping =
          new Thread(
              () -> {
                application.stop("its statement has ended");
                stopped.countDown();
              },
              "skep-stop-job");
      stopping.setDaemon(true);
      stopping.start();
    }
    try {
      boolean unused = stopped.await(STOP_PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static Dataset dataset(Job job, List<AttemptResult> lastPhase, JobFolder folder) {
    List<BlockFile> files =
        lastPhase.stream().map(AttemptResult::stored).filter(file -> file.rows() > 0).toList();
    return new Dataset(
        Objects.requireNonNullElse(job.storedTypes(), List.of()),
        List.copyOf(files),
        files.stream().mapToLong(BlockFile::rows).sum(),
        files.stream().mapToLong(BlockFile::weight).sum(),
        folder::delete);
  }
}
