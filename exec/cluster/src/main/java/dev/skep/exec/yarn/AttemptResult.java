package dev.skep.exec.yarn;

import dev.skep.exec.job.JobResult;
import dev.skep.exec.task.TaskReport;
import java.io.Serializable;

/** What an attempt that ran to its end leaves for the client. */
record AttemptResult(TaskReport report, long millis, BlockFile stored) implements Serializable {
  JobResult.TaskResult summary() {
    return new JobResult.TaskResult(report, millis);
  }
}
