package dev.skep.exec.function.math;

import static java.math.RoundingMode.HALF_EVEN;
import static java.math.RoundingMode.HALF_UP;

import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.Cost;
import dev.skep.exec.function.FunctionState;
import dev.skep.exec.function.Intrinsic;
import dev.skep.exec.function.declare.DecimalResult;
import dev.skep.exec.function.declare.Scalar;
import dev.skep.exec.function.declare.Signature;
import dev.skep.exec.function.declare.Typed;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.value.Boxing;
import dev.skep.exec.value.Decimals;
import dev.skep.exec.value.Int128;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Rounds numbers. A negative scale rounds to tens, hundreds and so on. */
public final class Rounding {
  /** No number of any type has digits this far from the point. */
  private static final int FARTHEST_SCALE = 400;

  private Rounding() {}

  @Scalar(
      name = "round",
      doc = "Rounds a to b places, or to none, with halves away from zero.",
      example = "round(2.345, 2) = 2.35",
      intrinsic = Intrinsic.ROUND)
  @Typed("roundedType")
  public static @Nullable Number round(Rounder rounder, Number a, long scale) {
    return rounder.round(a, scale, HALF_UP);
  }

  @Typed("roundedType")
  public static @Nullable Number round(Rounder rounder, Number a) {
    return round(rounder, a, 0);
  }

  @Scalar(
      name = "bround",
      doc = "Rounds a to b places, or to none, with halves to the even neighbour.",
      example = "bround(2.345, 2) = 2.34")
  @Typed("roundedType")
  public static @Nullable Number roundEven(Rounder rounder, Number a, long scale) {
    return rounder.round(a, scale, HALF_EVEN);
  }

  @Typed("roundedType")
  public static @Nullable Number roundEven(Rounder rounder, Number a) {
    return roundEven(rounder, a, 0);
  }

  @Scalar(
      name = "floor",
      doc = "The greatest whole number that is at most a.",
      example = "floor(-1.5) = -2",
      canFail = false,
      cost = Cost.LOW)
  public static long floor(double a) {
    return (long) Math.floor(a);
  }

  public static long floor(long a) {
    return a;
  }

  @Typed("wholeType")
  public static BigDecimal floor(BigDecimal a) {
    return a.setScale(0, RoundingMode.FLOOR);
  }

  @Scalar(
      name = {"ceil", "ceiling"},
      doc = "The least whole number that is at least a.",
      example = "ceil(-1.5) = -1",
      canFail = false,
      cost = Cost.LOW)
  public static long ceiling(double a) {
    return (long) Math.ceil(a);
  }

  public static long ceiling(long a) {
    return a;
  }

  @Typed("wholeType")
  public static BigDecimal ceiling(BigDecimal a) {
    return a.setScale(0, RoundingMode.CEILING);
  }

  /** Rounds a number of any type to a number of the call's result type. */
  public static final class Rounder implements FunctionState {
    private final DataType type;
    private final @Nullable DecimalResult decimals;

    public Rounder(CallSite site) {
      type = site.function().resultType();
      decimals = type instanceof DecimalType ? new DecimalResult(site) : null;
    }

    public @Nullable Number round(Number value, long scale, RoundingMode mode) {
      int places = (int) Math.max(-FARTHEST_SCALE, Math.min(scale, FARTHEST_SCALE));
      if (decimals != null) {
        return decimals.fit(((BigDecimal) value).setScale(places, mode));
      } else if (type.isIntegral()) {
        long rounded =
            BigDecimal.valueOf(value.longValue()).setScale(Math.min(places, 0), mode).longValue();
        return (Number) Boxing.fromLong(type, rounded);
      }
      return (Number) Boxing.fromDouble(type, round(value.doubleValue(), places, mode));
    }

    /** Hive rounds the printed digits, which matters only where the value is close to a tie. */
    private static double round(double value, int places, RoundingMode mode) {
      if (mode != RoundingMode.DOWN && places >= 0 && places <= 15) {
        double factor = (double) Int128.powerOfTen(places);
        double nearest = Math.rint(value * factor);
        if (Math.abs(nearest) < 1e12 && Math.abs(value * factor - nearest) < 0.499) {
          return nearest / factor + 0.0;
        }
      }
      return Double.isFinite(value)
          ? BigDecimal.valueOf(value).setScale(places, mode).doubleValue()
          : value;
    }
  }

  static Signature roundedType(Signature call) {
    return roundedType(call, 1);
  }

  /** A decimal takes a constant scale as its own, and may gain {@code carry} digits in front. */
  public static Signature roundedType(Signature call, int carry) {
    if (!(call.type(0) instanceof DecimalType decimal)) {
      return call.returns(call.type(0));
    }
    boolean varies = call.count() == 2 && !call.arguments().get(1).constant();
    int scale =
        call.count() == 1 || call.arguments().get(1).value() == null ? 0 : call.constantInt(1);
    int kept = varies ? decimal.scale() : Math.max(0, Math.min(scale, DecimalType.MAX_PRECISION));
    int digits =
        Decimals.integerDigits(decimal) + ((varies || scale < decimal.scale()) ? carry : 0) + kept;
    return call.returns(
        new DecimalType(Math.max(1, Math.min(digits, DecimalType.MAX_PRECISION)), kept));
  }

  static Signature wholeType(Signature call) {
    return call.returns(Decimals.typeOf(Decimals.integerDigits((DecimalType) call.type(0)) + 1, 0));
  }
}
