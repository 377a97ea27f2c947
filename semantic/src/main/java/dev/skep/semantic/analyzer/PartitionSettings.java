package dev.skep.semantic.analyzer;

import dev.skep.exec.setting.Setting;
import dev.skep.semantic.catalog.Partition;

/** Settings of PARTITION clauses. */
public final class PartitionSettings {
  public static final Setting<Boolean> DYNAMIC =
      Setting.flag(
          "hive.exec.dynamic.partition", true, "Allows inserts to choose partitions by row.");

  public static final Setting<String> DYNAMIC_MODE =
      Setting.text(
          "hive.exec.dynamic.partition.mode",
          "nonstrict",
          "With strict, an insert must give the first partition column a value.");

  public static final Setting<Boolean> CHECK_TYPES =
      Setting.flag(
          "hive.typecheck.on.insert",
          true,
          "Converts the values in a PARTITION clause to their columns' types, so that 01 is 1.");

  public static final Setting<String> DEFAULT_NAME =
      Setting.text(
          "hive.exec.default.partition.name",
          Partition.NULL_VALUE,
          "The partition for rows whose dynamic partition column is NULL or empty.");

  private PartitionSettings() {}
}
