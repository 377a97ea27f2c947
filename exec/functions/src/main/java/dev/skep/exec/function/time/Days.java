package dev.skep.exec.function.time;

import static dev.skep.exec.type.PrimitiveType.DATE;

import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.Cost;
import dev.skep.exec.function.declare.Compiled;
import dev.skep.exec.function.declare.Scalar;
import dev.skep.exec.function.declare.Sql;
import dev.skep.exec.function.declare.TimeRange;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.TimeText;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAdjusters;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Arithmetic on days and months. */
public final class Days {
  private static final double SECONDS_IN_MONTH = 31 * 86_400;

  private Days() {}

  @Scalar(
      name = "to_date",
      doc = "The date of a timestamp or string.",
      example = "to_date('2024-02-29 13:14:15') = 2024-02-29",
      canFail = false,
      cost = Cost.LOW)
  @Sql(DATE)
  public static int toDate(@Sql(DATE) int date) {
    return date;
  }

  @Scalar(
      name = "date_add",
      doc = "The date b days after a.",
      example = "date_add('2024-02-28', 2) = 2024-03-01",
      canFail = false,
      cost = Cost.LOW)
  @Sql(DATE)
  public static int add(@Sql(DATE) int date, int days) {
    return date + days;
  }

  @Scalar(
      name = "date_sub",
      doc = "The date b days before a.",
      example = "date_sub('2024-03-01', 1) = 2024-02-29",
      canFail = false,
      cost = Cost.LOW)
  @Sql(DATE)
  public static int subtract(@Sql(DATE) int date, int days) {
    return date - days;
  }

  @Scalar(
      name = "datediff",
      doc = "The number of days from b to a.",
      example = "datediff('2024-03-01', '2024-02-01') = 29",
      canFail = false,
      cost = Cost.LOW)
  public static int difference(@Sql(DATE) int end, @Sql(DATE) int start) {
    return end - start;
  }

  @Scalar(
      name = "last_day",
      doc = "The last day of a's month, as a string.",
      example = "last_day('2024-02-10') = 2024-02-29",
      canFail = false)
  public static String lastDay(LocalDate date) {
    return TimeText.print(date.withDayOfMonth(date.lengthOfMonth()));
  }

  @Scalar(
      name = "next_day",
      doc = "The first day after a that is weekday b, in two, three or all letters, as a string.",
      example = "next_day('2024-02-29', 'TU') = 2024-03-05",
      canFail = false)
  public static @Nullable String nextDay(LocalDate date, String weekday) {
    String name = weekday.toUpperCase(Locale.ROOT);
    for (DayOfWeek day : DayOfWeek.values()) {
      if ((name.length() == 2 || name.length() == 3)
          ? day.name().startsWith(name)
          : day.name().equals(name)) {
        return TimeText.print(date.with(TemporalAdjusters.next(day)));
      }
    }
    return null;
  }

  @Scalar(
      name = "add_months",
      doc =
          "The day b months after a, as a string in format c or yyyy-MM-dd. A month's last day stays the last.",
      example = "add_months('2024-02-29', 1) = 2024-03-31")
  public static String addMonths(LocalDateTime start, int months) {
    return TimeText.print(shift(start, months).toLocalDate());
  }

  public static String addMonths(
      MonthFormat format, LocalDateTime start, int months, @Nullable Text pattern) {
    return pattern == null
        ? addMonths(start, months)
        : format.of(pattern).print(shift(start, months).toInstant(ZoneOffset.UTC));
  }

  /** The format of add_months, which Hive always reads as SimpleDateFormat does. */
  public static final class MonthFormat extends Compiled<TimeFormat> {
    public MonthFormat(CallSite site) {
      super(site, 2, pattern -> TimeFormat.simple(pattern.toString(), ZoneOffset.UTC));
    }
  }

  @Scalar(
      name = "months_between",
      doc =
          "The months from b to a. Unless their days of the month agree or are both the last, a month has 31 days; a false c keeps more than 8 digits.",
      example = "months_between('1997-02-28 10:30:00', '1996-10-30') = 3.94959677")
  public static double monthsBetween(
      LocalDateTime end, LocalDateTime start, @Nullable Boolean rounded) {
    double months =
        (double)
            ChronoUnit.MONTHS.between(
                start.toLocalDate().withDayOfMonth(1), end.toLocalDate().withDayOfMonth(1));
    if (end.getDayOfMonth() == start.getDayOfMonth() || (endsMonth(end) && endsMonth(start))) {
      return months;
    }
    months += (secondOfMonth(end) - secondOfMonth(start)) / SECONDS_IN_MONTH;
    return rounded != null && rounded
        ? BigDecimal.valueOf(months).setScale(8, RoundingMode.HALF_UP).doubleValue()
        : months;
  }

  public static double monthsBetween(LocalDateTime end, LocalDateTime start) {
    return monthsBetween(end, start, true);
  }

  private static LocalDateTime shift(LocalDateTime start, int months) {
    LocalDateTime shifted = TimeRange.checked(() -> start.plusMonths(months));
    return endsMonth(start) ? shifted.with(TemporalAdjusters.lastDayOfMonth()) : shifted;
  }

  private static boolean endsMonth(LocalDateTime time) {
    return time.getDayOfMonth() == time.toLocalDate().lengthOfMonth();
  }

  private static int secondOfMonth(LocalDateTime time) {
    return time.getDayOfMonth() * 86_400 + time.toLocalTime().toSecondOfDay();
  }
}
