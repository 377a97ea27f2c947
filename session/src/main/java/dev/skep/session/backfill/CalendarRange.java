package dev.skep.session.backfill;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.YearMonth;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Months, days or hours of the calendar, without a time zone. Both ends count. */
record CalendarRange(
    LocalDateTime first, LocalDateTime last, ChronoUnit step, DateTimeFormatter format) {
  /** How the ends may be written without naming a pattern. */
  private static final List<String> USUAL =
      List.of(
          "yyyy-MM-dd",
          "yyyy/MM/dd",
          "yyyyMMdd",
          "yyyy-MM-dd'T'HH",
          "yyyy-MM-dd'T'HH:mm",
          "yyyy-MM-dd'T'HH:mm:ss",
          "yyyy-MM-dd HH",
          "yyyy-MM-dd HH:mm",
          "yyyy-MM-dd HH:mm:ss",
          "yyyy-MM-dd-HH",
          "yyyy-MM-dd_HH",
          "yyyy/MM/dd/HH",
          "yyyyMMddHH",
          "yyyy-MM");

  /** The colons of a time are followed by digits. */
  private static final Pattern BEFORE_PATTERN = Pattern.compile(":(?=\\D)");

  /** Other runs of eight or ten digits are more likely to be ids. */
  private static final Pattern LIKELY_YEAR = Pattern.compile("(?:19|20)\\d+|.*\\D.*");

  private record End(LocalDateTime time, ChronoUnit unit) {}

  /**
   * Empty if the first end is no time.
   *
   * @param rest the last end, perhaps with a colon and a pattern
   */
  static Optional<CalendarRange> parse(String first, String rest) {
    Matcher colon = BEFORE_PATTERN.matcher(rest);
    boolean patterned = colon.find();
    String last = patterned ? rest.substring(0, colon.start()) : rest;
    Optional<DateTimeFormatter> chosen =
        patterned ? Optional.of(formatter(rest.substring(colon.end()))) : Optional.empty();
    List<DateTimeFormatter> candidates = new ArrayList<>();
    if (LIKELY_YEAR.matcher(first).matches()) {
      USUAL.forEach(pattern -> candidates.add(formatter(pattern)));
    }
    chosen.ifPresent(candidates::add);
    for (DateTimeFormatter written : candidates) {
      End start = read(first, written).orElse(null);
      if (start != null) {
        End end = read(last, written).orElseThrow(() -> unlike(last, first));
        if (end.time().isBefore(start.time())) {
          throw new IllegalArgumentException(last + " comes before " + first);
        }
        return Optional.of(
            new CalendarRange(start.time(), end.time(), start.unit(), chosen.orElse(written)));
      }
    }
    // As integers, 20230229..20230305 would run for 72 days that do not exist.
    if (candidates.stream().anyMatch(written -> read(last, written).isPresent())) {
      throw unlike(first, last);
    }
    return Optional.empty();
  }

  Stream<String> values() {
    return Stream.iterate(first, time -> !time.isAfter(last), time -> time.plus(1, step))
        .map(this::print);
  }

  private static IllegalArgumentException unlike(String invalid, String valid) {
    return new IllegalArgumentException(
        "'" + invalid + "' is no valid date or hour in the form of '" + valid + "'");
  }

  private String print(LocalDateTime time) {
    try {
      return format.format(time);
    } catch (DateTimeException e) {
      throw new IllegalArgumentException("the pattern cannot be used: " + e.getMessage(), e);
    }
  }

  private static DateTimeFormatter formatter(String pattern) {
    String letters = pattern.replaceAll("'[^']*'", "");
    // Both look right for most of the year.
    if ((letters.contains("Y") && !letters.contains("w"))
        || (letters.contains("D") && letters.contains("M"))) {
      throw new IllegalArgumentException(
          "in a pattern, write the year as yyyy and the day of the month as dd");
    } else if (letters.contains("m") && !letters.contains("H")) {
      throw new IllegalArgumentException("in a pattern, mm is the minute; write the month as MM");
    }
    try {
      return DateTimeFormatter.ofPattern(pattern, Locale.US);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("'" + pattern + "' is no pattern: " + e.getMessage(), e);
    }
  }

  /** The text must come back as it was, or else February 30 would pass for the 29th. */
  private static Optional<End> read(String text, DateTimeFormatter format) {
    try {
      TemporalAccessor fields = format.parse(text);
      End end;
      if (fields.isSupported(ChronoField.HOUR_OF_DAY)) {
        end = new End(LocalDateTime.from(fields), ChronoUnit.HOURS);
      } else if (fields.isSupported(ChronoField.DAY_OF_MONTH)) {
        end = new End(LocalDate.from(fields).atStartOfDay(), ChronoUnit.DAYS);
      } else {
        end = new End(YearMonth.from(fields).atDay(1).atStartOfDay(), ChronoUnit.MONTHS);
      }
      return Optional.of(end).filter(each -> format.format(each.time()).equals(text));
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }
}
