package dev.skep.exec.job;

import dev.skep.exec.task.TaskReport;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a finished job left.
 *
 * @param stored empty if the job wrote a target's files
 * @param applicationId the cluster's name for the job, or null if it ran in this process
 */
public record JobResult(
    Dataset stored,
    List<TaskResult> maps,
    List<TaskResult> reduces,
    @Nullable String applicationId) {
  /** A task's one successful attempt. */
  public record TaskResult(TaskReport report, long millis) {}

  public List<TaskReport> reports() {
    return Stream.concat(maps.stream(), reduces.stream()).map(TaskResult::report).toList();
  }
}
