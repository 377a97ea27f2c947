package dev.skep.exec.function.time;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.function.declare.TimeRange;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Settings;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Date;
import java.util.Locale;
import java.util.Objects;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** A pattern for printing and reading times in one zone. */
interface TimeFormat {
  String print(Instant instant);

  /** Null if the text does not follow the pattern. */
  @Nullable Instant parse(String text);

  /** A quicker way to the same results, if the pattern is that simple. */
  default @Nullable DigitPattern digits() {
    return null;
  }

  /** The pattern in the dialect and the zone that the settings choose. */
  static TimeFormat of(String pattern, Settings settings) {
    ZoneId zone = settings.get(CoreSettings.TIME_ZONE);
    if (settings.get(TimeSettings.FORMATTER) == TimeSettings.Dialect.SIMPLE) {
      return simple(pattern, zone);
    }
    try {
      if (pattern.replaceAll("'[^']*'", "").matches(".*[Bgv].*")) {
        throw new IllegalArgumentException("Hive does not know the letters B, g and v");
      }
      return new Modern(
          new DateTimeFormatterBuilder()
              .parseCaseInsensitive()
              .appendPattern(pattern)
              .toFormatter(Locale.US)
              .withResolverStyle(settings.get(TimeSettings.RESOLVER_STYLE)),
          zone,
          // The strict style wants an era with the year.
          settings.get(TimeSettings.RESOLVER_STYLE) == ResolverStyle.STRICT
              ? null
              : DigitPattern.of(pattern));
    } catch (IllegalArgumentException e) {
      throw invalid(pattern, e);
    }
  }

  static TimeFormat simple(String pattern, ZoneId zone) {
    try {
      SimpleDateFormat format = new SimpleDateFormat(pattern, Locale.US);
      format.setTimeZone(TimeZone.getTimeZone(zone));
      return new Simple(format);
    } catch (IllegalArgumentException e) {
      throw invalid(pattern, e);
    }
  }

  private static SkepException invalid(String pattern, IllegalArgumentException cause) {
    return ErrorCode.INVALID_VALUE
        .raise("invalid time format '" + pattern + "': " + cause.getMessage())
        .causedBy(cause);
  }

  /** The patterns of {@link DateTimeFormatter}. */
  record Modern(DateTimeFormatter formatter, ZoneId zone, @Override @Nullable DigitPattern digits)
      implements TimeFormat {
    @Override
    public String print(Instant instant) {
      return TimeRange.checked(() -> formatter.format(instant.atZone(zone)));
    }

    @Override
    public @Nullable Instant parse(String text) {
      try {
        TemporalAccessor fields = formatter.parse(text);
        LocalTime time =
            Objects.requireNonNullElse(
                fields.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT);
        ZoneId written = Objects.requireNonNullElse(fields.query(TemporalQueries.zone()), zone);
        return LocalDate.from(fields).atTime(time).atZone(written).toInstant();
      } catch (DateTimeException e) {
        return null;
      }
    }
  }

  /** The patterns of {@link SimpleDateFormat}, with its leniency and its Julian calendar. */
  record Simple(SimpleDateFormat format) implements TimeFormat {
    @Override
    public String print(Instant instant) {
      return format.format(TimeRange.checked(instant::toEpochMilli));
    }

    @Override
    public @Nullable Instant parse(String text) {
      TimeZone zone = format.getTimeZone();
      Date date = format.parse(text, new ParsePosition(0));
      format.setTimeZone(zone);
      return date == null ? null : date.toInstant();
    }
  }
}
