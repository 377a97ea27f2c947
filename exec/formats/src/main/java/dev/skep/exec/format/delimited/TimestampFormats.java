package dev.skep.exec.format.delimited;

import dev.skep.exec.format.record.TableProperties;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The patterns in a table's {@code timestamp.formats}, tried in turn. */
record TimestampFormats(List<Function<String, TemporalAccessor>> parsers) {
  private static final String KEY = "timestamp.formats";

  static TimestampFormats of(TableProperties properties) {
    String patterns = properties.text(KEY, "");
    if (patterns.isEmpty()) {
      return new TimestampFormats(List.of());
    }
    List<Function<String, TemporalAccessor>> parsers = new ArrayList<>();
    for (String pattern : patterns.split("(?<!\\\\),")) {
      try {
        parsers.add(parser(pattern.replace("\\,", ",")));
      } catch (IllegalArgumentException e) {
        throw properties.invalid(KEY, String.valueOf(e.getMessage())).causedBy(e);
      }
    }
    return new TimestampFormats(parsers);
  }

  /** For a TIMESTAMP, which keeps milliseconds. A time with a zone becomes the time in UTC. */
  @Nullable LocalDateTime parse(String text) {
    return first(text, parsed -> toLocal(parsed).truncatedTo(ChronoUnit.MILLIS));
  }

  /** For a TIMESTAMP WITH LOCAL TIME ZONE, which takes only patterns that give a whole date. */
  @Nullable Instant parse(String text, ZoneId assumed) {
    return first(
        text,
        parsed -> {
          LocalTime time =
              Objects.requireNonNullElse(
                  parsed.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT);
          ZoneId zone = Objects.requireNonNullElse(parsed.query(TemporalQueries.zone()), assumed);
          return LocalDate.from(parsed).atTime(time).atZone(zone).toInstant();
        });
  }

  private <T> @Nullable T first(String text, Function<TemporalAccessor, T> resolver) {
    for (Function<String, TemporalAccessor> parser : parsers) {
      try {
        return resolver.apply(parser.apply(text));
      } catch (DateTimeException | NumberFormatException | ArithmeticException e) {
        // The next pattern may fit.
      }
    }
    return null;
  }

  private static Function<String, TemporalAccessor> parser(String pattern) {
    return switch (pattern) {
      case "millis" -> text -> Instant.ofEpochMilli(new BigDecimal(text).longValue());
      case "iso8601" -> DateTimeFormatter.ISO_INSTANT.withZone(ZoneOffset.UTC)::parse;
      case "rfc1123" -> DateTimeFormatter.RFC_1123_DATE_TIME::parse;
      default -> lenientInFractions(pattern)::parse;
    };
  }

  /** Hive's patterns are Joda's: S takes fewer digits too and keeps three, and Y is the year. */
  private static DateTimeFormatter lenientInFractions(String pattern) {
    DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
    Matcher fraction = Pattern.compile("'[^']*'|(S+)").matcher(pattern);
    int done = 0;
    while (fraction.find()) {
      builder.appendPattern(pattern.substring(done, fraction.start()).replace('Y', 'y'));
      if (fraction.group(1) == null) {
        builder.appendPattern(fraction.group());
      } else {
        builder.appendFraction(ChronoField.NANO_OF_SECOND, 1, fraction.group().length(), false);
      }
      done = fraction.end();
    }
    return builder.appendPattern(pattern.substring(done).replace('Y', 'y')).toFormatter(Locale.US);
  }

  private static LocalDateTime toLocal(TemporalAccessor parsed) {
    if (parsed.isSupported(ChronoField.INSTANT_SECONDS)) {
      return LocalDateTime.ofInstant(Instant.from(parsed), ZoneOffset.UTC);
    }
    LocalDate date =
        LocalDate.of(
            field(parsed, ChronoField.YEAR, 1970),
            field(parsed, ChronoField.MONTH_OF_YEAR, 1),
            field(parsed, ChronoField.DAY_OF_MONTH, 1));
    LocalTime time = parsed.query(TemporalQueries.localTime());
    // An hour of the half day, with no AM or PM, resolves to no time by itself.
    return date.atTime(
        time != null
            ? time
            : LocalTime.of(
                field(parsed, ChronoField.HOUR_OF_AMPM, 0),
                field(parsed, ChronoField.MINUTE_OF_HOUR, 0),
                field(parsed, ChronoField.SECOND_OF_MINUTE, 0),
                field(parsed, ChronoField.NANO_OF_SECOND, 0)));
  }

  private static int field(TemporalAccessor parsed, ChronoField field, int defaultValue) {
    return parsed.isSupported(field) ? parsed.get(field) : defaultValue;
  }
}
