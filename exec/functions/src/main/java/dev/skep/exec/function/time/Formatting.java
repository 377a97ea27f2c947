package dev.skep.exec.function.time;

import static dev.skep.exec.type.PrimitiveType.DATE;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.Cost;
import dev.skep.exec.function.FunctionState;
import dev.skep.exec.function.NullResult;
import dev.skep.exec.function.declare.Compiled;
import dev.skep.exec.function.declare.Scalar;
import dev.skep.exec.function.declare.SessionZone;
import dev.skep.exec.function.declare.Signature;
import dev.skep.exec.function.declare.Sql;
import dev.skep.exec.function.declare.TimeRange;
import dev.skep.exec.function.declare.Typed;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.TimeText;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Functions that print and read times, and count them in seconds since 1970. */
public final class Formatting {
  private static final Text DEFAULT_PATTERN = Text.of("yyyy-MM-dd HH:mm:ss");

  private static final Pattern COMPLETE_TIME = Pattern.compile("\\s*[\\d-]+[ T][\\d:.]+\\s*");

  private Formatting() {}

  /** The second argument as a format; empty, with a warning, if it is none. */
  public static final class Format extends Compiled<Optional<TimeFormat>> {
    public Format(CallSite site) {
      super(site, 1, pattern -> compile(pattern, site));
    }

    private static Optional<TimeFormat> compile(Text pattern, CallSite site) {
      try {
        return Optional.of(TimeFormat.of(pattern.toString(), site.settings()));
      } catch (SkepException e) {
        if (e.code() != ErrorCode.INVALID_VALUE) {
          throw e;
        }
        site.warnings().add("invalid time formats gave NULL", e::detail);
        return Optional.empty();
      }
    }
  }

  /** Remembers what each day printed as, since a column holds few different days. */
  public static final class PrintedDays implements FunctionState {
    private static final int SLOTS = 4096;

    private final boolean constantPattern;
    private final int[] days = new int[SLOTS];
    private final @Nullable Text[] texts = new Text[SLOTS];

    public PrintedDays(CallSite site) {
      constantPattern = site.constants().containsKey(1);
    }
  }

  @Scalar(
      name = "date_format",
      doc = "Prints a date or timestamp in format b.",
      example = "date_format('2024-02-29', 'EEE d MMM') = Thu 29 Feb",
      cost = Cost.HIGH)
  public static @Nullable Text format(
      Format format, SessionZone zone, LocalDateTime timestamp, Text pattern) {
    return print(format, timestamp.atZone(zone.id()).toInstant(), pattern);
  }

  public static @Nullable Text format(
      Format format, SessionZone zone, PrintedDays printed, @Sql(DATE) int date, Text pattern) {
    int slot = date & (PrintedDays.SLOTS - 1);
    if (printed.days[slot] != date || printed.texts[slot] == null || !printed.constantPattern) {
      printed.texts[slot] =
          format(format, zone, LocalDate.ofEpochDay(date).atStartOfDay(), pattern);
      printed.days[slot] = date;
    }
    return printed.texts[slot];
  }

  @Scalar(
      name = "from_unixtime",
      doc =
          "Prints a number of seconds since 1970 in the session's zone, in format b or yyyy-MM-dd HH:mm:ss.",
      example = "from_unixtime(1720000000, 'yyyy-MM') = 2024-07",
      cost = Cost.HIGH)
  public static @Nullable Text fromUnixTime(Format format, long seconds, Text pattern) {
    return print(format, TimeRange.checked(() -> Instant.ofEpochSecond(seconds)), pattern);
  }

  public static @Nullable Text fromUnixTime(Format format, long seconds) {
    return fromUnixTime(format, seconds, DEFAULT_PATTERN);
  }

  @Scalar(
      name = {"unix_timestamp", "to_unix_timestamp"},
      doc =
          "The seconds since 1970 of a time in the session's zone, of a string in format b, or of the statement's start.",
      example = "unix_timestamp('1970-01-02 +0000', 'yyyy-MM-dd Z') = 86400",
      cost = Cost.HIGH)
  public static long unixTime(
      CallSite site, Format format, NullResult result, Text text, Text pattern) {
    return seconds(
        site,
        result,
        text,
        format.of(pattern).map(known -> known.parse(text.toString())).orElse(null));
  }

  public static long unixTime(CallSite site, SessionZone zone, NullResult result, Text text) {
    // Here Hive insists on a time of day, and takes no zone.
    boolean complete = COMPLETE_TIME.matcher(text.toString()).matches();
    return seconds(site, result, text, complete ? TimeText.parseInstant(text, zone.id()) : null);
  }

  public static long unixTime(SessionZone zone, LocalDateTime timestamp) {
    return timestamp.atZone(zone.id()).toEpochSecond();
  }

  public static long unixTime(
      SessionZone zone, LocalDateTime timestamp, @Nullable Text unusedPattern) {
    return unixTime(zone, timestamp);
  }

  public static long unixTime(Instant instant) {
    return instant.getEpochSecond();
  }

  @Typed("started")
  public static long unixTime(CallSite site) {
    return CurrentTime.start(site).getEpochSecond();
  }

  @Scalar(
      name = "to_epoch_milli",
      doc = "The milliseconds since 1970; a timestamp counts as UTC.",
      example = "to_epoch_milli(TIMESTAMP '1970-01-01 00:00:01.5') = 1500")
  public static long toEpochMilli(LocalDateTime timestamp) {
    return toEpochMilli(timestamp.toInstant(ZoneOffset.UTC));
  }

  public static long toEpochMilli(Instant instant) {
    return TimeRange.checked(() -> instant.toEpochMilli());
  }

  private static @Nullable Text print(Format format, Instant instant, Text pattern) {
    return format.of(pattern).map(known -> Text.of(known.print(instant))).orElse(null);
  }

  private static long seconds(
      CallSite site, NullResult result, Text text, @Nullable Instant parsed) {
    if (parsed == null) {
      site.warnings()
          .add("times that did not parse became NULL", () -> "'" + text + "' in unix_timestamp");
      return result.none();
    }
    return parsed.getEpochSecond();
  }

  static Signature started(Signature call) {
    return CurrentTime.started(call);
  }
}
