package dev.skep.exec.local;

import dev.skep.exec.job.Job;
import dev.skep.exec.job.JobResult;
import dev.skep.exec.job.Runner;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.exec.vector.BatchSink;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Runs a statement's jobs on this machine's cores. Blocks stay batches unless they spill. */
public final class LocalRunner implements Runner {
  /** Hears, on any thread, that a job's map or reduce phase starts, or has done another task. */
  public interface Progress {
    void tasksDone(int job, boolean reducing, int done, int total);
  }

  private final Workers workers;
  private final TaskEnvironment environment;
  private final Progress progress;
  private final List<LocalJob> jobs = Collections.synchronizedList(new ArrayList<>());

  public LocalRunner(Workers workers, TaskEnvironment environment, Progress progress) {
    this.workers = workers;
    this.environment = environment;
    this.progress = progress;
  }

  @Override
  public JobResult run(Job job) {
    LocalJob local = new LocalJob(job, workers, environment, progress);
    jobs.add(local);
    return local.run();
  }

  @Override
  public JobResult stream(Job job, BatchSink rows) {
    JobResult result = run(job);
    result.stored().drainTo(rows, environment);
    return result;
  }

  @Override
  public boolean distributed() {
    return false;
  }

  @Override
  public void close() {
    List.copyOf(jobs).forEach(LocalJob::release);
  }
}
