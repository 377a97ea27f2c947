package dev.skep.exec.value;

import java.time.Duration;
import java.time.Period;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads and prints intervals, as in 1-2 and 1 02:03:04.5. Text that is none gives null. */
public final class IntervalText {
  private static final Pattern YEAR_MONTH = Pattern.compile("([+-]?)(\\d{1,8})-(0?\\d|1[01])");
  private static final Pattern DAY_TIME =
      Pattern.compile(
          "([+-]?)(\\d{1,10}) ([01]?\\d|2[0-3]):([0-5]?\\d):([0-5]?\\d)(?:\\.(\\d{1,9}))?");

  private IntervalText() {}

  public static @Nullable Period parseYearMonth(Text text) {
    Matcher parts = YEAR_MONTH.matcher(text.toString().strip());
    if (!parts.matches()) {
      return null;
    }
    Period period =
        Period.of(Integer.parseInt(parts.group(2)), Integer.parseInt(parts.group(3)), 0);
    return parts.group(1).equals("-") ? period.negated() : period;
  }

  public static @Nullable Duration parseDayTime(Text text) {
    Matcher parts = DAY_TIME.matcher(text.toString().strip());
    if (!parts.matches()) {
      return null;
    }
    String fraction = Objects.requireNonNullElse(parts.group(6), "0");
    Duration duration =
        Duration.ofDays(Long.parseLong(parts.group(2)))
            .plusHours(Long.parseLong(parts.group(3)))
            .plusMinutes(Long.parseLong(parts.group(4)))
            .plusSeconds(Long.parseLong(parts.group(5)))
            .plusNanos(Long.parseLong(fraction) * Int128.powerOfTen(9 - fraction.length()));
    return parts.group(1).equals("-") ? duration.negated() : duration;
  }

  public static String print(Period period) {
    long months = Math.abs(period.toTotalMonths());
    return (period.toTotalMonths() < 0 ? "-" : "") + months / 12 + "-" + months % 12;
  }

  public static String print(Duration duration) {
    // The least Duration has no opposite, so the days come off first.
    long days = duration.plusNanos(duration.isNegative() ? 999_999_999 : 0).toDays();
    Duration length = duration.minusDays(days).abs();
    StringBuilder out = new StringBuilder(duration.isNegative() ? "-" : "");
    out.append(Math.abs(days)).append(' ');
    TimeText.pad(out, length.toHoursPart(), 2).append(':');
    TimeText.pad(out, length.toMinutesPart(), 2).append(':');
    TimeText.pad(out, length.toSecondsPart(), 2).append('.');
    return TimeText.pad(out, length.toNanosPart(), 9).toString();
  }
}
