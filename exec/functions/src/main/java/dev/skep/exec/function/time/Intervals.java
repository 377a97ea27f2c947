package dev.skep.exec.function.time;

import dev.skep.exec.function.declare.Scalar;
import dev.skep.exec.function.declare.TimeRange;
import dev.skep.exec.value.NumberText;
import dev.skep.exec.value.Text;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Period;
import org.jspecify.annotations.Nullable;

/** Makes intervals of numbers, as in {@code INTERVAL (n) DAY}. */
public final class Intervals {
  private Intervals() {}

  @Scalar(
      name = "to_interval_year",
      doc = "An interval of a years.",
      example = "to_interval_year(2) = 2-0")
  public static Period years(int count) {
    return Period.ofYears(count);
  }

  @Scalar(
      name = "to_interval_month",
      doc = "An interval of a months.",
      example = "to_interval_month(14) = 1-2")
  public static Period months(int count) {
    return Period.ofMonths(count).normalized();
  }

  @Scalar(
      name = "to_interval_day",
      doc = "An interval of a days.",
      example = "to_interval_day('2') = 2 00:00:00.000000000")
  public static Duration days(long count) {
    return TimeRange.checked(() -> Duration.ofDays(count));
  }

  @Scalar(
      name = "to_interval_hour",
      doc = "An interval of a hours.",
      example = "to_interval_hour(25) = 1 01:00:00.000000000")
  public static Duration hours(long count) {
    return TimeRange.checked(() -> Duration.ofHours(count));
  }

  @Scalar(
      name = "to_interval_minute",
      doc = "An interval of a minutes.",
      example = "to_interval_minute(-1) = -0 00:01:00.000000000")
  public static Duration minutes(long count) {
    return TimeRange.checked(() -> Duration.ofMinutes(count));
  }

  @Scalar(
      name = "to_interval_second",
      doc = "An interval of a seconds.",
      example = "to_interval_second('1.5') = 0 00:00:01.500000000")
  public static @Nullable Duration seconds(Text count) {
    BigDecimal seconds = NumberText.parseDecimal(count);
    return seconds == null
        ? null
        : TimeRange.checked(
            () ->
                Duration.ofSeconds(
                    seconds.toBigInteger().longValueExact(),
                    seconds.remainder(BigDecimal.ONE).movePointRight(9).longValue()));
  }
}
