package dev.skep.exec.write;

import dev.skep.exec.setting.Setting;

/** Settings of the files that statements write. */
public final class WriteSettings {
  public static final Setting<Long> MAX_DYNAMIC_PARTITIONS =
      Setting.number(
          "hive.exec.max.dynamic.partitions",
          100_000,
          "The most partitions that one dynamic insert may write.");

  public static final Setting<Long> OPEN_FILES =
      Setting.number(
          "skep.write.open.files",
          32,
          "The most files that a task writes at once; rows of further partitions wait their turn.");

  public static final Setting<Long> SMALL_FILE =
      Setting.bytes(
          "skep.write.small.file",
          "4m",
          "New files of one directory that are smaller than this are merged; 0 merges none.");

  public static final Setting<Long> MERGED_FILE =
      Setting.bytes(
          "skep.write.merged.file", "256m", "The size up to which small files are merged.");

  private WriteSettings() {}
}
