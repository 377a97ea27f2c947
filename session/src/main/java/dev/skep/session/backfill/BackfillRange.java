package dev.skep.session.backfill;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A variable and the values that it takes, as in {@code day=2024-01-01..2024-03-01}. */
public record BackfillRange(String variable, List<String> values) {
  /** More than the hours of a year. */
  static final int MOST_VALUES = 10_000;

  private static final Pattern NAME = Pattern.compile("(?:hivevar:|hiveconf:)?[^\\s${}:]+");
  private static final Pattern INTEGER = Pattern.compile("-?\\d{1,18}");

  /**
   * @throws IllegalArgumentException with a message for the user
   */
  public static BackfillRange parse(String text) {
    int equals = text.indexOf('=');
    if (equals < 0 || !NAME.matcher(text.substring(0, equals)).matches()) {
      throw new IllegalArgumentException("expected NAME=FIRST..LAST or NAME=A,B,C");
    }
    String given = text.substring(equals + 1);
    int dots = given.indexOf("..");
    boolean listed = dots < 0 || given.contains(",");
    List<String> values =
        (listed
                ? list(given)
                : range(given.substring(0, dots).strip(), given.substring(dots + 2).strip()))
            .limit(MOST_VALUES + 1)
            .toList();
    if (values.size() > MOST_VALUES) {
      throw new IllegalArgumentException("there are more than " + MOST_VALUES + " values");
    }
    Set<String> seen = new HashSet<>();
    for (String value : values) {
      if (!seen.add(value)) {
        throw new IllegalArgumentException("the value " + value + " would run twice");
      }
    }
    return new BackfillRange(text.substring(0, equals), values);
  }

  private static Stream<String> list(String items) {
    return Stream.of(items.split(",", -1))
        .map(String::strip)
        .flatMap(
            item -> {
              int dots = item.indexOf("..");
              if (item.isEmpty()) {
                throw new IllegalArgumentException("a value is empty");
              }
              // A path may have two dots as well.
              return dots > 0 && Character.isDigit(item.charAt(dots - 1))
                  ? range(item.substring(0, dots), item.substring(dots + 2)).limit(MOST_VALUES + 1)
                  : Stream.of(item);
            });
  }

  private static Stream<String> range(String first, String rest) {
    return CalendarRange.parse(first, rest)
        .map(CalendarRange::values)
        .orElseGet(() -> integers(first, rest));
  }

  private static Stream<String> integers(String first, String last) {
    if (!INTEGER.matcher(first).matches() || !INTEGER.matcher(last).matches()) {
      throw new IllegalArgumentException(
          "'" + first + "' and '" + last + "' are not both valid dates, hours, months or integers");
    } else if (Long.parseLong(first) > Long.parseLong(last)) {
      throw new IllegalArgumentException(last + " comes before " + first);
    }
    String format =
        first.length() > 1 && first.startsWith("0") ? "%0" + first.length() + "d" : "%d";
    return LongStream.rangeClosed(Long.parseLong(first), Long.parseLong(last))
        .mapToObj(number -> String.format(Locale.ROOT, format, number));
  }
}
