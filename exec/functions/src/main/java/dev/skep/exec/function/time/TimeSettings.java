package dev.skep.exec.function.time;

import dev.skep.exec.setting.Setting;
import java.time.format.ResolverStyle;
import java.util.List;
import java.util.Locale;

/** The settings that choose how time formats are read. */
public final class TimeSettings {
  /** Whose patterns a time format uses. */
  public enum Dialect {
    DATETIME,
    SIMPLE
  }

  public static final Setting<Dialect> FORMATTER =
      new Setting<>(
          "hive.datetime.formatter",
          List.of(),
          "DATETIME",
          text -> Dialect.valueOf(text.strip().toUpperCase(Locale.ROOT)),
          "The patterns of date_format, from_unixtime and unix_timestamp: DATETIME for Java's DateTimeFormatter, SIMPLE for SimpleDateFormat.");

  public static final Setting<ResolverStyle> RESOLVER_STYLE =
      new Setting<>(
          "hive.datetime.formatter.resolver.style",
          List.of(),
          "SMART",
          text -> ResolverStyle.valueOf(text.strip().toUpperCase(Locale.ROOT)),
          "How unix_timestamp reads a day such as February 30: STRICT, SMART or LENIENT.");

  private TimeSettings() {}
}
