package dev.skep.exec.function.cast;

import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.FunctionState;
import dev.skep.exec.function.NullResult;
import dev.skep.exec.setting.Setting;
import dev.skep.exec.value.Boxing;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Casts among dates and timestamps, and between timestamps and time since 1970 in UTC. */
public final class TimeCasts {
  public static final Setting<Boolean> INTEGERS_ARE_SECONDS =
      Setting.flag(
          "hive.int.timestamp.conversion.in.seconds",
          false,
          "Reads an integer that is cast to timestamp as seconds instead of milliseconds.");

  private static final double MAX_SECONDS = 3e16;

  private TimeCasts() {}

  /** The unit of an integer that is cast to timestamp. */
  public static final class IntegerUnit implements FunctionState {
    private final int scale;

    public IntegerUnit(CallSite site) {
      scale = site.settings().get(INTEGERS_ARE_SECONDS) ? 0 : 3;
    }
  }

  public static LocalDateTime dateToTimestamp(LocalDate date) {
    return date.atStartOfDay();
  }

  public static long timestampToDate(LocalDateTime timestamp) {
    return timestamp.toLocalDate().toEpochDay();
  }

  public static Instant timestampToInstant(CastSite cast, LocalDateTime timestamp) {
    return timestamp.atZone(cast.zone()).toInstant();
  }

  public static LocalDateTime instantToTimestamp(CastSite cast, Instant instant) {
    return LocalDateTime.ofInstant(instant, cast.zone());
  }

  public static long timestampToIntegral(
      CastSite cast, NullResult result, LocalDateTime timestamp) {
    long seconds = timestamp.toEpochSecond(ZoneOffset.UTC);
    if (seconds > cast.max || seconds < -cast.max - 1) {
      cast.warnOfNull(timestamp);
      return result.none();
    }
    return seconds;
  }

  public static double timestampToDouble(LocalDateTime timestamp) {
    return (double) timestamp.toEpochSecond(ZoneOffset.UTC) + (double) Boxing.low(timestamp) / 1e9;
  }

  public static @Nullable LocalDateTime integralToTimestamp(
      CastSite cast, IntegerUnit unit, long value) {
    return secondsToTimestamp(cast, BigDecimal.valueOf(value, unit.scale));
  }

  public static @Nullable LocalDateTime secondsToTimestamp(CastSite cast, Number value) {
    if (Double.isNaN(value.doubleValue()) || Math.abs(value.doubleValue()) > MAX_SECONDS) {
      cast.warnOfNull(value);
      return null;
    }
    BigDecimal seconds =
        value instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf(value.doubleValue());
    long whole = seconds.longValue();
    long nanos = seconds.subtract(BigDecimal.valueOf(whole)).movePointRight(9).longValue();
    return LocalDateTime.ofEpochSecond(whole, 0, ZoneOffset.UTC).plusNanos(nanos);
  }
}
