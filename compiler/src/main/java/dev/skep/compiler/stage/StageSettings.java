package dev.skep.compiler.stage;

import dev.skep.exec.setting.Setting;

/** Settings of the stage planner and the scheduler. */
public final class StageSettings {
  public static final Setting<Boolean> BROADCAST_JOINS =
      Setting.flag(
          "hive.auto.convert.join",
          true,
          "Lets a join whose smaller side fits in memory run without a shuffle.");

  public static final Setting<Long> BROADCAST_BYTES =
      Setting.bytes(
          "skep.broadcast.bytes",
          "0",
          "The largest side that a join broadcasts; 0 is an eighth of the memory budget, and at most 64m on a cluster.");

  public static final Setting<Long> SMALL_TABLE_BYTES =
      Setting.bytes(
          "hive.mapjoin.smalltable.filesize",
          "25000000",
          "On a cluster, each task reads a broadcast table of up to this size itself, which saves a job.");

  public static final Setting<Long> SINGLE_TASK_BYTES =
      Setting.bytes(
          "skep.single.task.bytes",
          "4m",
          "Input up to this size is grouped and sorted in one task, without a shuffle.");

  public static final Setting<Boolean> RUNTIME_FILTERS =
      Setting.flag(
          "skep.join.filters",
          true,
          "Filters the scans under one side of a join by the keys of the side that was read first.");

  public static final Setting<Long> SKEW_CHECK_BYTES =
      Setting.bytes(
          "skep.join.skew.bytes",
          "1g",
          "A shuffle join samples a probe side of this size or more, and splits its hot keys across reduce tasks.");

  public static final Setting<Long> PARALLEL_JOBS =
      Setting.number(
          "hive.exec.parallel.thread.number",
          8,
          "The most jobs of one statement, and statements of one script, that run at once.");

  private StageSettings() {}
}
