package dev.skep.exec.local;

import dev.skep.exec.job.Job;
import dev.skep.exec.job.JobResult;
import dev.skep.exec.job.Runner;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.exec.vector.BatchSink;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a statement's jobs on this machine's cores. Blocks stay batches unless they spill. */
public final class LocalRunner implements Runner {
  /** Hears, on any thread, that a job's map or reduce phase starts, or has done another task. */
  public interface Progress {
    void tasksDone(int job, boolean reducing, int done, int total);
  }

  private final Workers.Lane lane;
  private final TaskEnvironment environment;
  private final Progress progress;
  private final List<LocalJob> jobs = Collections.synchronizedList(new ArrayList<>());

  public LocalRunner(Workers workers, TaskEnvironment environment, Progress progress) {
    this.lane = workers.new Lane();
    this.environment = environment;
    this.progress = progress;
  }

  @Override
  public JobResult run(Job job) {
    return open(job, null).run();
  }

  @Override
  public JobResult stream(Job job, BatchSink rows) {
    return open(job, rows).run();
  }

  private LocalJob open(Job job, @Nullable BatchSink rows) {
    LocalJob local = new LocalJob(job, lane, environment, progress, rows);
    jobs.add(local);
    return local;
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
