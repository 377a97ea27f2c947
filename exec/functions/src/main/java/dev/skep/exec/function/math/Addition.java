package dev.skep.exec.function.math;

import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.Cost;
import dev.skep.exec.function.Intrinsic;
import dev.skep.exec.function.declare.CanFail;
import dev.skep.exec.function.declare.DecimalResult;
import dev.skep.exec.function.declare.Scalar;
import dev.skep.exec.function.declare.Signature;
import dev.skep.exec.function.declare.Sql;
import dev.skep.exec.function.declare.TimeRange;
import dev.skep.exec.function.declare.Typed;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.PrimitiveType;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Addition and subtraction of numbers and of times. Integers wrap around. */
public final class Addition {
  private Addition() {}

  @Scalar(
      name = "+",
      doc = "Adds two numbers, or an interval to a time or interval.",
      example = "1 + 2.5 = 3.5",
      canFail = false,
      cost = Cost.LOW,
      intrinsic = Intrinsic.ADD)
  public static byte add(byte a, byte b) {
    return (byte) (a + b);
  }

  public static short add(short a, short b) {
    return (short) (a + b);
  }

  public static int add(int a, int b) {
    return a + b;
  }

  public static long add(long a, long b) {
    return a + b;
  }

  public static float add(float a, float b) {
    return a + b;
  }

  public static double add(double a, double b) {
    return a + b;
  }

  @Typed("sumType")
  @CanFail
  public static @Nullable BigDecimal add(DecimalResult result, BigDecimal a, BigDecimal b) {
    return result.fit(a.add(b));
  }

  @Sql(PrimitiveType.DATE)
  @Typed("dateOnly")
  @CanFail
  public static long add(CallSite unused, @Sql(PrimitiveType.DATE) int date, long days) {
    return TimeRange.checkedDays(date + days);
  }

  @CanFail
  public static Period add(Period a, Period b) {
    return TimeRange.checked(() -> a.plus(b).normalized());
  }

  @CanFail
  public static Duration add(Duration a, Duration b) {
    return TimeRange.checked(() -> a.plus(b));
  }

  @CanFail
  public static LocalDate add(LocalDate a, Period b) {
    return TimeRange.checked(() -> a.plus(b));
  }

  @CanFail
  public static LocalDate add(Period a, LocalDate b) {
    return TimeRange.checked(() -> b.plus(a));
  }

  @CanFail
  public static LocalDateTime add(LocalDateTime a, Period b) {
    return TimeRange.checked(() -> a.plus(b));
  }

  @CanFail
  public static LocalDateTime add(Period a, LocalDateTime b) {
    return TimeRange.checked(() -> b.plus(a));
  }

  @CanFail
  public static LocalDateTime add(LocalDateTime a, Duration b) {
    return TimeRange.checked(() -> a.plus(b));
  }

  @CanFail
  public static LocalDateTime add(Duration a, LocalDateTime b) {
    return TimeRange.checked(() -> b.plus(a));
  }

  @Scalar(
      name = "-",
      doc = "Subtracts numbers, times or intervals, or an interval from a time.",
      example = "DATE '2024-03-01' - DATE '2024-02-28' = 2 00:00:00.000000000",
      canFail = false,
      cost = Cost.LOW,
      intrinsic = Intrinsic.SUBTRACT)
  public static byte subtract(byte a, byte b) {
    return (byte) (a - b);
  }

  public static short subtract(short a, short b) {
    return (short) (a - b);
  }

  public static int subtract(int a, int b) {
    return a - b;
  }

  public static long subtract(long a, long b) {
    return a - b;
  }

  public static float subtract(float a, float b) {
    return a - b;
  }

  public static double subtract(double a, double b) {
    return a - b;
  }

  @Typed("sumType")
  @CanFail
  public static @Nullable BigDecimal subtract(DecimalResult result, BigDecimal a, BigDecimal b) {
    return result.fit(a.subtract(b));
  }

  @Sql(PrimitiveType.DATE)
  @Typed("dateOnly")
  @CanFail
  public static long subtract(CallSite unused, @Sql(PrimitiveType.DATE) int date, long days) {
    return TimeRange.checkedDays(date - days);
  }

  @CanFail
  public static Period subtract(Period a, Period b) {
    return TimeRange.checked(() -> a.minus(b).normalized());
  }

  @CanFail
  public static Duration subtract(Duration a, Duration b) {
    return TimeRange.checked(() -> a.minus(b));
  }

  @CanFail
  public static LocalDate subtract(LocalDate a, Period b) {
    return TimeRange.checked(() -> a.minus(b));
  }

  @CanFail
  public static LocalDateTime subtract(LocalDateTime a, Period b) {
    return TimeRange.checked(() -> a.minus(b));
  }

  @CanFail
  public static LocalDateTime subtract(LocalDateTime a, Duration b) {
    return TimeRange.checked(() -> a.minus(b));
  }

  @CanFail
  public static Duration subtract(LocalDateTime a, LocalDateTime b) {
    return Duration.between(b, a);
  }

  static Signature sumType(Signature call) {
    return DecimalRules.of(call).sum();
  }

  /** Days are added only to what is a date already; a string beside a number is a number. */
  static Signature dateOnly(Signature call) {
    DataType given = call.arguments().get(0).type();
    if (given.isCharacter()) {
      return call.rebound(List.of(PrimitiveType.DOUBLE, PrimitiveType.DOUBLE));
    } else if (given != PrimitiveType.DATE) {
      throw call.refuse(0, "a number or a date; add an interval to a timestamp");
    }
    return call;
  }
}
