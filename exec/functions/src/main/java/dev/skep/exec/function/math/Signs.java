package dev.skep.exec.function.math;

import dev.skep.exec.function.Cost;
import dev.skep.exec.function.Intrinsic;
import dev.skep.exec.function.declare.CanFail;
import dev.skep.exec.function.declare.Scalar;
import dev.skep.exec.function.declare.Signature;
import dev.skep.exec.function.declare.TimeRange;
import dev.skep.exec.function.declare.Typed;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Text;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Period;

/** Functions of a number's sign. */
public final class Signs {
  private Signs() {}

  @Scalar(
      name = "negative",
      doc = "-a, for a number or an interval.",
      example = "negative(2) = -2",
      canFail = false,
      cost = Cost.LOW,
      intrinsic = Intrinsic.NEGATE)
  public static byte negative(byte a) {
    return (byte) -a;
  }

  public static short negative(short a) {
    return (short) -a;
  }

  public static int negative(int a) {
    return -a;
  }

  public static long negative(long a) {
    return -a;
  }

  public static float negative(float a) {
    return -a;
  }

  public static double negative(double a) {
    return -a;
  }

  @Typed("sameType")
  public static BigDecimal negative(BigDecimal a) {
    return a.negate();
  }

  @CanFail
  public static Period negative(Period a) {
    return TimeRange.checked(() -> a.negated());
  }

  @CanFail
  public static Duration negative(Duration a) {
    return TimeRange.checked(() -> a.negated());
  }

  @Scalar(
      name = "positive",
      doc = "+a, which is a itself.",
      example = "positive(-2) = -2",
      canFail = false,
      cost = Cost.LOW)
  @Typed("sameType")
  public static Number positive(Number a) {
    return a;
  }

  @Typed("givenType")
  public static Text positive(Text a) {
    return a;
  }

  public static Period positive(Period a) {
    return a;
  }

  public static Duration positive(Duration a) {
    return a;
  }

  @Scalar(
      name = "abs",
      doc = "The absolute value.",
      example = "abs(-2.5) = 2.5",
      canFail = false,
      cost = Cost.LOW)
  public static int abs(int a) {
    return Math.abs(a);
  }

  public static long abs(long a) {
    return Math.abs(a);
  }

  public static double abs(double a) {
    return Math.abs(a);
  }

  @Typed("sameType")
  public static BigDecimal abs(BigDecimal a) {
    return a.abs();
  }

  @Scalar(
      name = "sign",
      doc = "-1, 0 or 1: an int for a decimal, and else a double.",
      example = "sign(-4) = -1.0",
      canFail = false,
      cost = Cost.LOW)
  public static double sign(double a) {
    return a > 0 ? 1 : a == 0 ? 0 : -1;
  }

  public static double sign(long a) {
    return Long.signum(a);
  }

  public static int sign(BigDecimal a) {
    return a.signum();
  }

  static Signature sameType(Signature call) {
    return call.returns(call.type(0));
  }

  /** Hive drops the sign before a string, which stays a string. */
  static Signature givenType(Signature call) {
    DataType given = call.arguments().get(0).type();
    if (!given.isCharacter() && given != PrimitiveType.VOID) {
      throw call.refuse(0, "a number or an interval");
    }
    return call.takes(0, given).returns(given);
  }
}
