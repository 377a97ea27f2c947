package dev.skep.session.footprint;

import dev.skep.exec.setting.Setting;
import dev.skep.exec.setting.Settings;
import java.util.List;
import java.util.Objects;

/** Settings of which statements may run at once. */
public final class ParallelSettings {
  public static final Setting<Boolean> ENABLED =
      Setting.flag(
          "hive.exec.parallel",
          false,
          "Lets a script's independent statements compute at once. They commit in order.");

  public static final Setting<List<String>> SAFE_FUNCTIONS =
      Setting.list(
          "skep.parallel.safe.functions",
          "Functions that may be called out of a script's order, separated by commas.");

  private ParallelSettings() {}

  /** As in Hive, a value that is no truth value means false. */
  public static boolean isOn(Settings settings) {
    return Boolean.parseBoolean(
        Objects.requireNonNullElse(settings.get(ENABLED.key()), "").strip());
  }
}
