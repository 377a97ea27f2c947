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

  public static final Setting<Boolean> CHECK_PLANS =
      Setting.flag(
          "skep.test.check.plans",
          false,
          "Checks the plan's invariants after each optimizer rule.");

  private OptimizerSettings() {}
}
