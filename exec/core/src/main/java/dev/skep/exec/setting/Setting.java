package dev.skep.exec.setting;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A setting that Skep reads.
 *
 * @param aliases older names, read when {@code key} is not set
 * @param doc one sentence for the manual
 */
public record Setting<T>(
    String key, List<String> aliases, String defaultText, Function<String, T> parser, String doc) {

  public static Setting<String> text(String key, String defaultValue, String doc) {
    return new Setting<>(key, List.of(), defaultValue, value -> value, doc);
  }

  public static Setting<Boolean> flag(String key, boolean defaultValue, String doc) {
    return new Setting<>(key, List.of(), String.valueOf(defaultValue), Setting::parseFlag, doc);
  }

  public static Setting<Long> number(String key, long defaultValue, String doc) {
    return new Setting<>(
        key, List.of(), String.valueOf(defaultValue), value -> Long.valueOf(value.strip()), doc);
  }

  /** A number of bytes, with an optional k, m or g. */
  public static Setting<Long> bytes(String key, String defaultValue, String doc) {
    return new Setting<>(key, List.of(), defaultValue, Setting::parseBytes, doc);
  }

  /** A time as Hive writes it, such as 500ms or 4h. A bare number is in {@code unit}. */
  public static Setting<Duration> duration(
      String key, String defaultValue, ChronoUnit unit, String doc) {
    return new Setting<>(key, List.of(), defaultValue, value -> parseDuration(value, unit), doc);
  }

  /** Words between commas, of which there are none by default. */
  public static Setting<List<String>> list(String key, String doc) {
    return new Setting<>(
        key,
        List.of(),
        "",
        text ->
            Stream.of(text.split(",")).map(String::strip).filter(word -> !word.isEmpty()).toList(),
        doc);
  }

  public Setting<T> alsoNamed(String... names) {
    return new Setting<>(key, List.of(names), defaultText, parser, doc);
  }

  private static boolean parseFlag(String value) {
    return switch (value.strip().toLowerCase(Locale.ROOT)) {
      case "true" -> true;
      case "false" -> false;
      default -> throw new IllegalArgumentException("expected true or false");
    };
  }

  private static Duration parseDuration(String value, ChronoUnit bare) {
    String text = value.strip().toLowerCase(Locale.ROOT);
    String suffix = text.replaceFirst("^[-+]?[0-9]*", "");
    long count = Long.parseLong(text.substring(0, text.length() - suffix.length()));
    ChronoUnit unit =
        switch (suffix.strip()) {
          case "", "l" -> bare;
          case "d", "day", "days" -> ChronoUnit.DAYS;
          case "h", "hour", "hours" -> ChronoUnit.HOURS;
          case "m", "min", "mins", "minute", "minutes" -> ChronoUnit.MINUTES;
          case "s", "sec", "secs", "second", "seconds" -> ChronoUnit.SECONDS;
          case "ms", "msec", "msecs" -> ChronoUnit.MILLIS;
          case "us", "usec", "usecs" -> ChronoUnit.MICROS;
          case "ns", "nsec", "nsecs" -> ChronoUnit.NANOS;
          default -> throw new IllegalArgumentException("expected a time such as 500ms, 30s or 4h");
        };
    // A century is as good as for ever, and can still be counted in nanoseconds.
    long most = ChronoUnit.CENTURIES.getDuration().dividedBy(unit.getDuration());
    return Duration.of(Math.max(-most, Math.min(count, most)), unit);
  }

  private static long parseBytes(String value) {
    String text = value.strip().toLowerCase(Locale.ROOT).replaceFirst("b$", "");
    int unit = text.isEmpty() ? 0 : "kmg".indexOf(text.charAt(text.length() - 1)) + 1;
    return Long.parseLong(unit == 0 ? text : text.substring(0, text.length() - 1)) << (10 * unit);
  }
}
