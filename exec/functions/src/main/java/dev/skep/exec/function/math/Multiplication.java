package dev.skep.exec.function.math;

import dev.skep.exec.function.Cost;
import dev.skep.exec.function.Intrinsic;
import dev.skep.exec.function.NullResult;
import dev.skep.exec.function.cast.Conversions;
import dev.skep.exec.function.declare.CanFail;
import dev.skep.exec.function.declare.DecimalResult;
import dev.skep.exec.function.declare.FunctionSettings;
import dev.skep.exec.function.declare.Scalar;
import dev.skep.exec.function.declare.Signature;
import dev.skep.exec.function.declare.Typed;
import dev.skep.exec.type.DataType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Multiplication and division. Integers wrap around, and dividing by zero gives NULL. */
public final class Multiplication {
  private Multiplication() {}

  @Scalar(
      name = "*",
      doc = "Multiplies two numbers.",
      example = "1.5 * 1.5 = 2.25",
      canFail = false,
      cost = Cost.LOW,
      intrinsic = Intrinsic.MULTIPLY)
  public static byte multiply(byte a, byte b) {
    return (byte) (a * b);
  }

  public static short multiply(short a, short b) {
    return (short) (a * b);
  }

  public static int multiply(int a, int b) {
    return a * b;
  }

  public static long multiply(long a, long b) {
    return a * b;
  }

  public static float multiply(float a, float b) {
    return a * b;
  }

  public static double multiply(double a, double b) {
    return a * b;
  }

  @Typed("productType")
  @CanFail
  public static @Nullable BigDecimal multiply(DecimalResult result, BigDecimal a, BigDecimal b) {
    return result.fit(a.multiply(b));
  }

  @Scalar(
      name = "/",
      doc =
          "Divides a by b, as decimals if one is a decimal and the other exact, and else as doubles.",
      example = "3 / 2 = 1.5",
      canFail = false,
      cost = Cost.LOW,
      intrinsic = Intrinsic.DIVIDE)
  public static double divide(NullResult result, double a, double b) {
    return b == 0 ? result.none() : a / b;
  }

  @Typed("integerQuotientType")
  public static double divide(NullResult result, long a, long b) {
    return divide(result, (double) a, (double) b);
  }

  @Typed("quotientType")
  @CanFail
  public static @Nullable BigDecimal divide(DecimalResult result, BigDecimal a, BigDecimal b) {
    return b.signum() == 0 ? null : result.fit(a.divide(b, result.scale(), RoundingMode.HALF_UP));
  }

  @Scalar(
      name = "div",
      doc = "Divides integers, dropping the fraction.",
      example = "7 DIV 2 = 3",
      canFail = false,
      cost = Cost.LOW)
  public static long quotient(NullResult result, long a, long b) {
    return b == 0 ? result.none() : a / b;
  }

  @Scalar(
      name = {"%", "mod"},
      doc = "The remainder of a divided by b, with the sign of a.",
      example = "-7 % 3 = -1",
      canFail = false,
      cost = Cost.LOW,
      intrinsic = Intrinsic.REMAINDER)
  public static byte remainder(NullResult result, byte a, byte b) {
    return b == 0 ? result.none() : (byte) (a % b);
  }

  public static short remainder(NullResult result, short a, short b) {
    return b == 0 ? result.none() : (short) (a % b);
  }

  public static int remainder(NullResult result, int a, int b) {
    return b == 0 ? result.none() : a % b;
  }

  public static long remainder(NullResult result, long a, long b) {
    return b == 0 ? result.none() : a % b;
  }

  public static float remainder(NullResult result, float a, float b) {
    return b == 0 ? result.none() : a % b;
  }

  public static double remainder(NullResult result, double a, double b) {
    return b == 0 ? result.none() : a % b;
  }

  @Typed("remainderType")
  @CanFail
  public static @Nullable BigDecimal remainder(DecimalResult result, BigDecimal a, BigDecimal b) {
    return b.signum() == 0 ? null : result.fit(a.remainder(b));
  }

  @Scalar(
      name = "pmod",
      doc = "The remainder of a divided by b, with the sign of b.",
      example = "pmod(-7, 3) = 2",
      canFail = false,
      cost = Cost.LOW)
  public static byte modulo(NullResult result, byte a, byte b) {
    return (byte) modulo(result, (int) a, (int) b);
  }

  public static short modulo(NullResult result, short a, short b) {
    return (short) modulo(result, (int) a, (int) b);
  }

  /** The sum may overflow, as it does in Hive. */
  public static int modulo(NullResult result, int a, int b) {
    return b == 0 ? result.none() : (a % b + b) % b;
  }

  public static long modulo(NullResult result, long a, long b) {
    return b == 0 ? result.none() : (a % b + b) % b;
  }

  public static float modulo(NullResult result, float a, float b) {
    return b == 0 ? result.none() : (a % b + b) % b;
  }

  public static double modulo(NullResult result, double a, double b) {
    return b == 0 ? result.none() : (a % b + b) % b;
  }

  @Typed("moduloType")
  @CanFail
  public static @Nullable BigDecimal modulo(DecimalResult result, BigDecimal a, BigDecimal b) {
    return b.signum() == 0 ? null : result.fit(a.remainder(b).add(b).remainder(b));
  }

  static Signature productType(Signature call) {
    return DecimalRules.of(call).product();
  }

  static Signature quotientType(Signature call) {
    return DecimalRules.of(call).quotient();
  }

  static Signature integerQuotientType(Signature call) {
    return call.settings().get(FunctionSettings.COMPATIBILITY).equals("0.12")
        ? call
        : call.rebound(call.arguments().stream().<DataType>map(Conversions::asDecimal).toList());
  }

  static Signature remainderType(Signature call) {
    return DecimalRules.of(call).remainder();
  }

  static Signature moduloType(Signature call) {
    return DecimalRules.of(call).modulo();
  }
}
