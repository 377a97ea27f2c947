package dev.skep.exec.function.time;

import static dev.skep.exec.type.PrimitiveType.DATE;
import static dev.skep.exec.type.PrimitiveType.TIMESTAMP;

import dev.skep.exec.function.Cost;
import dev.skep.exec.function.NullResult;
import dev.skep.exec.function.declare.Scalar;
import dev.skep.exec.function.declare.Sql;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.ValueText;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;

/** The fields of dates, timestamps and intervals. */
public final class TimeFields {
  private TimeFields() {}

  @Scalar(
      name = "year",
      doc = "The year of a date, or an interval's years.",
      example = "year('2024-02-29') = 2024",
      canFail = false,
      valuesPerResult = 365)
  public static int year(@Sql(DATE) int date) {
    return LocalDate.ofEpochDay(date).getYear();
  }

  public static int year(Period interval) {
    return interval.getYears();
  }

  @Scalar(
      name = "quarter",
      doc = "The quarter of the year, from 1.",
      example = "quarter('2024-04-01') = 2",
      canFail = false)
  public static int quarter(@Sql(DATE) int date) {
    return (month(date) + 2) / 3;
  }

  @Scalar(
      name = "month",
      doc = "The month of a date, from 1, or an interval's months beyond its years.",
      example = "month('2024-02-29') = 2",
      canFail = false)
  public static int month(@Sql(DATE) int date) {
    return LocalDate.ofEpochDay(date).getMonthValue();
  }

  public static int month(Period interval) {
    return interval.getMonths();
  }

  @Scalar(
      name = "weekofyear",
      doc = "The ISO week of the year.",
      example = "weekofyear('2021-01-03') = 53",
      canFail = false)
  public static int week(LocalDate date) {
    return date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
  }

  @Scalar(
      name = {"day", "dayofmonth"},
      doc = "The day of the month, or an interval's days.",
      example = "day('2024-02-29') = 29",
      canFail = false)
  public static int day(@Sql(DATE) int date) {
    return LocalDate.ofEpochDay(date).getDayOfMonth();
  }

  public static int day(Duration interval) {
    return (int) (wholeSeconds(interval) / 86_400);
  }

  @Scalar(
      name = "dayofweek",
      doc = "The day of the week, from 1 for Sunday.",
      example = "dayofweek('2024-02-29') = 5",
      canFail = false,
      cost = Cost.LOW)
  public static int dayOfWeek(@Sql(DATE) int date) {
    return Math.floorMod(date + 4, 7) + 1;
  }

  @Scalar(
      name = "hour",
      doc = "The hour of a timestamp, a time or an interval.",
      example = "hour('2024-02-29 13:14:15') = 13",
      canFail = false)
  public static int hour(LocalDateTime timestamp) {
    return timestamp.getHour();
  }

  public static int hour(Duration interval) {
    return (int) (wholeSeconds(interval) / 3600 % 24);
  }

  public static int hour(NullResult result, Text time) {
    return field(result, time, ChronoField.HOUR_OF_DAY);
  }

  @Scalar(
      name = "minute",
      doc = "The minute of a timestamp, a time or an interval.",
      example = "minute('13:14:15') = 14",
      canFail = false)
  public static int minute(LocalDateTime timestamp) {
    return timestamp.getMinute();
  }

  public static int minute(Duration interval) {
    return (int) (wholeSeconds(interval) / 60 % 60);
  }

  public static int minute(NullResult result, Text time) {
    return field(result, time, ChronoField.MINUTE_OF_HOUR);
  }

  @Scalar(
      name = "second",
      doc = "The second of a timestamp, a time or an interval.",
      example = "second('2024-02-29 13:14:15') = 15",
      canFail = false)
  public static int second(LocalDateTime timestamp) {
    return timestamp.getSecond();
  }

  public static int second(Duration interval) {
    return (int) (wholeSeconds(interval) % 60);
  }

  public static int second(NullResult result, Text time) {
    return field(result, time, ChronoField.SECOND_OF_MINUTE);
  }

  /**
   * Cut towards zero, whereas a negative Duration counts its nanoseconds up from the second below.
   */
  private static long wholeSeconds(Duration interval) {
    return interval.getSeconds() + (interval.isNegative() && interval.getNano() > 0 ? 1 : 0);
  }

  private static int field(NullResult result, Text text, ChronoField field) {
    if (ValueText.parse(text, TIMESTAMP, ZoneOffset.UTC) instanceof LocalDateTime timestamp) {
      return timestamp.get(field);
    }
    try {
      return LocalTime.parse(text.toString()).get(field);
    } catch (DateTimeParseException e) {
      return result.none();
    }
  }
}
