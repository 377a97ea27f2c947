package dev.skep.tables.shadow;

import dev.skep.exec.setting.Setting;

/** The settings of shadow runs. */
public final class ShadowSettings {
  public static final Setting<String> DATABASE =
      Setting.text(
          "skep.shadow.database",
          "",
          "The database that gets all of a session's writes, as --shadow gives it. Only at start-up.");

  public static final Setting<Boolean> TRANSFORM =
      Setting.flag(
          "skep.shadow.transform",
          false,
          "Lets a shadow run start TRANSFORM's programs, which it cannot keep from changing things.");

  private ShadowSettings() {}
}
