package dev.skep.compiler.stage.scheduler;

import dev.skep.compiler.stage.JobSummary;
import dev.skep.exec.error.Warning;
import dev.skep.exec.job.JobResult;
import dev.skep.exec.job.JobResult.TaskResult;
import dev.skep.exec.kernel.MeterStep;
import dev.skep.exec.task.TaskReport;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What the tasks of a finished stage reported.
 *
 * @param counters summed over the tasks, with those of the meters
 */
record StageReport(
    JobSummary.Run run,
    Map<String, Long> counters,
    List<Serializable> notes,
    List<Warning> warnings) {

  static StageReport of(JobResult result, long millis, boolean changedPlan) {
    Map<String, Long> counters = new TreeMap<>();
    List<Serializable> notes = new ArrayList<>();
    List<Warning> warnings = new ArrayList<>();
    for (TaskReport task : result.reports()) {
      task.counters().forEach((name, value) -> counters.merge(name, value, Long::sum));
      notes.addAll(task.notes());
      warnings.addAll(task.warnings());
    }
    Map<String, Long> plain = new TreeMap<>(counters);
    plain.keySet().removeIf(name -> name.startsWith(MeterStep.PREFIX));
    JobSummary.Run run =
        new JobSummary.Run(
            millis,
            millis(result.maps()),
            millis(result.reduces()),
            plain,
            result.applicationId(),
            changedPlan);
    return new StageReport(run, counters, notes, warnings);
  }

  private static List<Long> millis(List<TaskResult> tasks) {
    return tasks.stream().map(TaskResult::millis).toList();
  }
}
