package dev.skep.exec.operator;

import dev.skep.exec.setting.Setting;

/** The settings of TRANSFORM. */
public final class ScriptSettings {
  public static final Setting<Boolean> PARTIAL_CONSUMPTION =
      Setting.flag(
          "hive.exec.script.allow.partial.consumption",
          false,
          "Lets a TRANSFORM script end without reading all its input.");
  public static final Setting<String> ID_VARIABLE =
      Setting.text(
          "hive.script.operator.id.env.var",
          "HIVE_SCRIPT_OPERATOR_ID",
          "The environment variable that tells a task's scripts apart.");
  public static final Setting<String> WITHHELD =
      Setting.text(
          "hive.script.operator.env.blacklist",
          "",
          "Settings, separated by commas, that a script does not get as environment variables.");
  public static final Setting<Boolean> TRUNCATE =
      Setting.flag(
          "hive.script.operator.truncate.env",
          false,
          "Cuts each of a script's environment variables to 20 KB.");

  private ScriptSettings() {}
}
