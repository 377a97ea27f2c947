package dev.skep.exec.cluster;

import dev.skep.exec.job.JobResult;
import dev.skep.exec.task.TaskReport;
import java.io.Serializable;

/** What an attempt that ran to its end leaves for the client. */
public record AttemptResult(TaskReport report, long millis, BlockFile stored)
    implements Serializable {
  public JobResult.TaskResult summary() {
    return new JobResult.TaskResult(report, millis);
  }
}
