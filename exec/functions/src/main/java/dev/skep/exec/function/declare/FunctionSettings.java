package dev.skep.exec.function.declare;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Setting;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.TimeText;
import java.time.Instant;
import java.util.Objects;

/** The settings that functions read. */
public final class FunctionSettings {
  public static final Setting<String> FIXED_TIME =
      Setting.text(
          "hive.test.currenttimestamp",
          "",
          "A timestamp that current_date and current_timestamp give instead of the clock's.");

  public static final Setting<String> COMPATIBILITY =
      Setting.text(
          "hive.compat",
          "0.12",
          "With 0.13 or latest, dividing integers gives a decimal instead of a double.");

  private static final String DATABASE = "skep.statement.database";
  private static final String START = "skep.statement.start";

  private FunctionSettings() {}

  /** Adds what current_database, current_timestamp and the like give throughout one statement. */
  public static Settings forStatement(Settings settings, String database, Instant start) {
    return settings.with(DATABASE, database).with(START, Long.toString(start.toEpochMilli()));
  }

  public static String database(Settings settings) {
    return Objects.requireNonNullElse(settings.get(DATABASE), "default");
  }

  public static Instant now(Settings settings) {
    String fixed = settings.get(FIXED_TIME);
    if (!fixed.isBlank()) {
      Instant instant = TimeText.parseInstant(Text.of(fixed), settings.get(CoreSettings.TIME_ZONE));
      if (instant == null) {
        throw ErrorCode.INVALID_SETTING.raise(fixed, FIXED_TIME.key(), "expected a timestamp");
      }
      return instant;
    }
    String start = settings.get(START);
    return Instant.ofEpochMilli(start == null ? System.currentTimeMillis() : Long.parseLong(start));
  }
}
