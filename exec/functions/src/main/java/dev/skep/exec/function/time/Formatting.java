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
import java.time.temporal.ChronoField;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Functions that print and read times, and count them in seconds since 1970. */
public final class Formatting {
  /** Only for reading, which changes nothing in it. */
  private static final DigitPattern DEFAULT_DIGITS =
      Objects.requireNonNull(DigitPattern.of("yyyy-MM-dd HH:mm:ss"));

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

  /** The pattern of from_unixtime. Its year is signed, in the dialect that has such a letter. */
  public record DefaultPattern(Text text) implements FunctionState {
    public DefaultPattern(CallSite site) {
      this(
          Text.of(
              (site.settings().get(TimeSettings.FORMATTER) == TimeSettings.Dialect.SIMPLE
                      ? "yyyy"
                      : "uuuu")
                  + "-MM-dd HH:mm:ss"));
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
      Format format, ZoneOffsets offsets, LocalDateTime timestamp, Text pattern) {
    return print(
        format,
        offsets,
        unixTime(offsets, timestamp),
        timestamp.get(ChronoField.NANO_OF_SECOND),
        pattern);
  }

  public static @Nullable Text format(
      Format format, ZoneOffsets offsets, PrintedDays printed, @Sql(DATE) int date, Text pattern) {
    int slot = date & (PrintedDays.SLOTS - 1);
    if (printed.days[slot] != date || printed.texts[slot] == null || !printed.constantPattern) {
      Text text = format(format, offsets, LocalDate.ofEpochDay(date).atStartOfDay(), pattern);
      printed.texts[slot] = text == null ? null : text.copy();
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
  public static @Nullable Text fromUnixTime(
      Format format, ZoneOffsets offsets, long seconds, Text pattern) {
    return print(format, offsets, seconds, 0, pattern);
  }

  public static @Nullable Text fromUnixTime(
      DefaultPattern pattern, Format format, ZoneOffsets offsets, long seconds) {
    return fromUnixTime(format, offsets, seconds, pattern.text());
  }

  @Scalar(
      name = {"unix_timestamp", "to_unix_timestamp"},
      doc =
          "The seconds since 1970 of a time in the session's zone, of a string in format b, or of the statement's start.",
      example = "unix_timestamp('1970-01-02 +0000', 'yyyy-MM-dd Z') = 86400",
      cost = Cost.HIGH)
  public static long unixTime(
      CallSite site,
      Format format,
      ZoneOffsets offsets,
      NullResult result,
      Text text,
      Text pattern) {
    TimeFormat known = format.of(pattern).orElse(null);
    DigitPattern digits = known == null ? null : known.digits();
    long local = digits == null ? DigitPattern.UNSURE : digits.parse(text);
    return local != DigitPattern.UNSURE
        ? offsets.toInstant(local)
        : seconds(site, result, text, known == null ? null : known.parse(text.toString()));
  }

  public static long unixTime(CallSite site, ZoneOffsets offsets, NullResult result, Text text) {
    long local = DEFAULT_DIGITS.parse(text);
    if (local != DigitPattern.UNSURE) {
      return offsets.toInstant(local);
    }
    // Here Hive insists on a time of day, and takes no zone.
    boolean complete = COMPLETE_TIME.matcher(text.toString()).matches();
    return seconds(
        site, result, text, complete ? TimeText.parseInstant(text, offsets.zone()) : null);
  }

  public static long unixTime(ZoneOffsets offsets, LocalDateTime timestamp) {
    long local = timestamp.toEpochSecond(ZoneOffset.UTC);
    return DigitPattern.covers(local)
        ? offsets.toInstant(local)
        : timestamp.atZone(offsets.zone()).toEpochSecond();
  }

  public static long unixTime(
      ZoneOffsets offsets, LocalDateTime timestamp, @Nullable Text unusedPattern) {
    return unixTime(offsets, timestamp);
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

  private static @Nullable Text print(
      Format format, ZoneOffsets offsets, long seconds, int nanos, Text pattern) {
    TimeFormat known = format.of(pattern).orElse(null);
    if (known == null) {
      return null;
    }
    DigitPattern digits = known.digits();
    return digits != null && DigitPattern.covers(seconds)
        ? digits.print(offsets.toLocal(seconds))
        : Text.of(known.print(TimeRange.checked(() -> Instant.ofEpochSecond(seconds, nanos))));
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
