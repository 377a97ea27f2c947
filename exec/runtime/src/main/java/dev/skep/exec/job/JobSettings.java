package dev.skep.exec.job;

import dev.skep.exec.setting.Setting;

/** Settings that shape jobs on either runner. */
public final class JobSettings {
  public static final Setting<Long> REDUCE_TASKS =
      Setting.number(
              "mapreduce.job.reduces",
              -1,
              "The number of reduce tasks, where the plan leaves a choice; -1 chooses from sizes.")
          .alsoNamed("mapred.reduce.tasks");

  public static final Setting<Long> MAX_REDUCE_TASKS =
      Setting.number(
          "hive.exec.reducers.max", 1009, "The most reduce tasks that are chosen from sizes.");

  public static final Setting<Long> TASK_BYTES =
      Setting.bytes(
          "skep.task.bytes",
          "0",
          "The input of one task, as bytes of plain text; 0 chooses from the job's size and the cores.");

  private JobSettings() {}
}
