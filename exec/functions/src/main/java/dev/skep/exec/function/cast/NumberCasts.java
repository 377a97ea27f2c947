package dev.skep.exec.function.cast;

import dev.skep.exec.function.NullResult;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.value.Boxing;
import dev.skep.exec.value.Decimals;
import dev.skep.exec.value.Int128;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Casts among numbers. Integers wrap around as in Java; decimals that do not fit become NULL. */
public final class NumberCasts {
  private static final long EXACT_IN_DOUBLE = 1L << 53;

  private NumberCasts() {}

  public static int booleanToInt(boolean value) {
    return value ? 1 : 0;
  }

  public static boolean doubleToBoolean(double value) {
    return value != 0;
  }

  public static long integralToIntegral(CastSite cast, long value) {
    int unused = Long.numberOfLeadingZeros(cast.max) - 1;
    return value << unused >> unused;
  }

  public static long floatingToIntegral(CastSite cast, double value) {
    return cast.max == Long.MAX_VALUE ? (long) value : integralToIntegral(cast, (int) value);
  }

  public static long decimalToIntegral(CastSite cast, NullResult result, BigDecimal value) {
    BigInteger whole = value.toBigInteger();
    if (whole.bitLength() > Long.bitCount(cast.max)) {
      cast.warnOfNull(value);
      return result.none();
    }
    return whole.longValue();
  }

  public static double integralToDouble(long value) {
    return (double) value;
  }

  public static double floatToDouble(float value) {
    return value;
  }

  public static double compactToDouble(CastSite cast, long unscaled) {
    return Math.abs(unscaled) < EXACT_IN_DOUBLE
        ? (double) unscaled / (double) Int128.powerOfTen(cast.fromScale)
        : BigDecimal.valueOf(unscaled, cast.fromScale).doubleValue();
  }

  public static double decimalToDouble(BigDecimal value) {
    return value.doubleValue();
  }

  public static float integralToFloat(long value) {
    return (float) value;
  }

  public static float doubleToFloat(double value) {
    return (float) value;
  }

  public static float decimalToFloat(BigDecimal value) {
    return value.floatValue();
  }

  /** From an integer or a compact decimal to a compact decimal. */
  public static long rescale(CastSite cast, NullResult result, long unscaled) {
    int shift = ((DecimalType) cast.to).scale() - cast.fromScale;
    long factor = Int128.powerOfTen(Math.abs(shift));
    long scaled =
        shift >= 0 ? unscaled * factor : (unscaled + Long.signum(unscaled) * (factor / 2)) / factor;
    boolean overflow = shift > 0 && Math.multiplyHigh(unscaled, factor) != scaled >> 63;
    if (overflow || scaled > cast.max || scaled < -cast.max) {
      cast.warnOfNull(Boxing.fromLong(cast.from, unscaled));
      return result.none();
    }
    return scaled;
  }

  public static @Nullable BigDecimal exactToDecimal(CastSite cast, Number value) {
    BigDecimal exact =
        value instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf(value.longValue());
    return cast.checked(Decimals.fit(exact, (DecimalType) cast.to), value);
  }

  /** Goes by the number's printed digits, so that 0.1 stays 0.1. */
  public static @Nullable BigDecimal floatingToDecimal(CastSite cast, Number value) {
    return cast.checked(
        Double.isFinite(value.doubleValue())
            ? Decimals.fit(new BigDecimal(value.toString()), (DecimalType) cast.to)
            : null,
        value);
  }
}
