package dev.skep.compiler.statistics;

import dev.skep.exec.setting.Setting;

/** The settings of the estimates. */
public final class StatisticsSettings {
  public static final Setting<Long> ROWS_FACTOR =
      Setting.number(
          "skep.test.rows.factor",
          1,
          "Plans as if each table had this many times its rows, with the same values.");

  private StatisticsSettings() {}
}
