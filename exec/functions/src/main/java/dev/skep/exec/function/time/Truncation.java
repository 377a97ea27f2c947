package dev.skep.exec.function.time;

import dev.skep.exec.function.declare.Scalar;
import dev.skep.exec.function.declare.SessionZone;
import dev.skep.exec.function.declare.Signature;
import dev.skep.exec.function.declare.TimeRange;
import dev.skep.exec.function.declare.Typed;
import dev.skep.exec.function.math.Rounding;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.TimeText;
import java.math.RoundingMode;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Cuts times back to the start of a period. */
public final class Truncation {
  private Truncation() {}

  @Scalar(
      name = "trunc",
      doc =
          "The first day of a's month (MM), quarter (Q) or year (YY), as a string; or a number cut to b places.",
      example = "trunc('2024-05-17', 'Q') = 2024-04-01")
  public static @Nullable String truncate(LocalDate date, String period) {
    return switch (period) {
      case "MM", "MON", "MONTH" -> TimeText.print(date.withDayOfMonth(1));
      case "Q", "QUARTER" -> TimeText.print(date.with(IsoFields.DAY_OF_QUARTER, 1));
      case "YY", "YYYY", "YEAR" -> TimeText.print(date.withDayOfYear(1));
      default -> null;
    };
  }

  @Typed("cutType")
  public static @Nullable Number truncate(Rounding.Rounder rounder, Number a, long scale) {
    return rounder.round(a, scale, RoundingMode.DOWN);
  }

  @Typed("cutType")
  public static @Nullable Number truncate(Rounding.Rounder rounder, Number a) {
    return truncate(rounder, a, 0);
  }

  @Scalar(
      name = "floor_year",
      doc = "The start of the year; also written FLOOR(a TO YEAR).",
      example = "floor_year('2024-05-17 13:14:15') = 2024-01-01 00:00:00")
  @Typed("sameTimeType")
  public static Object year(SessionZone zone, Object a) {
    return floor(zone, a, time -> midnight(time).withDayOfYear(1));
  }

  @Scalar(
      name = "floor_quarter",
      doc = "The start of the quarter.",
      example = "floor_quarter('2024-05-17 13:14:15') = 2024-04-01 00:00:00")
  @Typed("sameTimeType")
  public static Object quarter(SessionZone zone, Object a) {
    return floor(zone, a, time -> midnight(time).with(IsoFields.DAY_OF_QUARTER, 1));
  }

  @Scalar(
      name = "floor_month",
      doc = "The start of the month.",
      example = "floor_month('2024-05-17 13:14:15') = 2024-05-01 00:00:00")
  @Typed("sameTimeType")
  public static Object month(SessionZone zone, Object a) {
    return floor(zone, a, time -> midnight(time).withDayOfMonth(1));
  }

  @Scalar(
      name = "floor_week",
      doc = "The start of the week's Monday.",
      example = "floor_week('2024-05-17 13:14:15') = 2024-05-13 00:00:00")
  @Typed("sameTimeType")
  public static Object week(SessionZone zone, Object a) {
    return floor(zone, a, time -> midnight(time).with(DayOfWeek.MONDAY));
  }

  @Scalar(
      name = "floor_day",
      doc = "The start of the day.",
      example = "floor_day('2024-05-17 13:14:15') = 2024-05-17 00:00:00")
  @Typed("sameTimeType")
  public static Object day(SessionZone zone, Object a) {
    return floor(zone, a, Truncation::midnight);
  }

  @Scalar(
      name = "floor_hour",
      doc = "The start of the hour.",
      example = "floor_hour('2024-05-17 13:14:15') = 2024-05-17 13:00:00")
  @Typed("sameTimeType")
  public static Object hour(SessionZone zone, Object a) {
    return floor(zone, a, time -> time.truncatedTo(ChronoUnit.HOURS));
  }

  @Scalar(
      name = "floor_minute",
      doc = "The start of the minute.",
      example = "floor_minute('2024-05-17 13:14:15') = 2024-05-17 13:14:00")
  @Typed("sameTimeType")
  public static Object minute(SessionZone zone, Object a) {
    return floor(zone, a, time -> time.truncatedTo(ChronoUnit.MINUTES));
  }

  @Scalar(
      name = "floor_second",
      doc = "The start of the second.",
      example = "floor_second('2024-05-17 13:14:15.6') = 2024-05-17 13:14:15")
  @Typed("sameTimeType")
  public static Object second(SessionZone zone, Object a) {
    return floor(zone, a, time -> time.truncatedTo(ChronoUnit.SECONDS));
  }

  @Scalar(
      name = "tumbling_window",
      doc =
          "The start of a's window, among windows of length b that are counted from c or from 1970.",
      example = "tumbling_window('2024-05-17 13:14:15', INTERVAL '5' MINUTE) = 2024-05-17 13:10:00")
  public static @Nullable LocalDateTime window(
      LocalDateTime time, Duration length, LocalDateTime origin) {
    long step = TimeRange.checked(length::toMillis);
    if (step <= 0) {
      return null;
    }
    long elapsed = TimeRange.checked(() -> Duration.between(origin, time).toMillis());
    return TimeRange.checked(
        () -> origin.plus(Duration.ofMillis(Math.floorDiv(elapsed, step) * step)));
  }

  public static @Nullable LocalDateTime window(LocalDateTime time, Duration length) {
    return window(time, length, LocalDate.EPOCH.atStartOfDay());
  }

  private static LocalDateTime midnight(LocalDateTime time) {
    return time.truncatedTo(ChronoUnit.DAYS);
  }

  private static Object floor(SessionZone zone, Object time, UnaryOperator<LocalDateTime> start) {
    if (time instanceof Instant instant) {
      return instant
          .atZone(zone.id())
          .with(start.apply(LocalDateTime.ofInstant(instant, zone.id())))
          .toInstant();
    }
    return start.apply((LocalDateTime) time);
  }

  static Signature sameTimeType(Signature call) {
    DataType type =
        call.type(0) == PrimitiveType.TIMESTAMP_LOCAL_ZONE ? call.type(0) : PrimitiveType.TIMESTAMP;
    return call.takes(0, type).returns(type);
  }

  static Signature cutType(Signature call) {
    return Rounding.roundedType(call, 0);
  }
}
