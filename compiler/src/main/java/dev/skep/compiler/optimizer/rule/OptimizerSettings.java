package dev.skep.compiler.optimizer.rule;

import dev.skep.exec.setting.Setting;

/** The optimizer's settings. */
public final class OptimizerSettings {
  public static final Setting<String> DISABLED_RULES =
      Setting.text(
          "skep.optimizer.disabled",
          "",
          "The optional optimizer rules to leave out, separated by commas, or 'all'.");
  public static final Setting<Boolean> HIVE_PLANNER =
      Setting.flag(
          "hive.cbo.enable",
          true,
          "Computes averages and variances from sums, with the digits that Hive's planner gives.");

  public static final Setting<Boolean> VECTORIZED =
      Setting.flag(
          "hive.vectorized.execution.enabled",
          true,
          "With false, floats and timestamps give the numbers of Hive's row-by-row code.");

  public static final Setting<String> FETCH_CONVERSION =
      Setting.text(
          "hive.fetch.task.conversion",
          "more",
          "With none, a plain SELECT gives the numbers of Hive's vectorized code, and prints the fields of structs from ORC and Parquet in lower case.");

  public static final Setting<Boolean> CHECK_PLANS =
      Setting.flag(
          "skep.test.check.plans",
          false,
          "Checks the plan's invariants after each optimizer rule.");

  private OptimizerSettings() {}
}
