package dev.skep.exec.value;

import dev.skep.exec.type.DecimalType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;

/** Arithmetic on signed 128-bit integers that are held as a high and a low long. */
public final class Int128 {
  private static final long[] POWERS_OF_TEN = new long[19];

  static {
    POWERS_OF_TEN[0] = 1;
    for (int i = 1; i < POWERS_OF_TEN.length; i++) {
      POWERS_OF_TEN[i] = POWERS_OF_TEN[i - 1] * 10;
    }
  }

  private Int128() {}

  /** Ten to a power from 0 to 18. */
  public static long powerOfTen(int exponent) {
    return POWERS_OF_TEN[exponent];
  }

  public static boolean fitsLong(long high, long low) {
    return high == low >> 63;
  }

  /** The carry, 0 or 1, out of adding two low halves. */
  public static long carry(long a, long b) {
    return ((a & b) | ((a | b) & ~(a + b))) >>> 63;
  }

  /** The borrow, 0 or 1, of subtracting low half {@code b} from {@code a}. */
  public static long borrow(long a, long b) {
    return ((~a & b) | (~(a ^ b) & (a - b))) >>> 63;
  }

  /** The high half of a product that fits in 128 bits; {@code factor} is not negative. */
  public static long productHigh(long high, long low, long factor) {
    return high * factor + Math.multiplyHigh(low, factor) + ((low >> 63) & factor);
  }

  public static int compare(long aHigh, long aLow, long bHigh, long bLow) {
    return aHigh != bHigh ? Long.compare(aHigh, bHigh) : Long.compareUnsigned(aLow, bLow);
  }

  public static BigDecimal toDecimal(long high, long low, int scale) {
    if (fitsLong(high, low)) {
      return BigDecimal.valueOf(low, scale);
    }
    return new BigDecimal(
        new BigInteger(ByteBuffer.allocate(16).putLong(high).putLong(low).array()), scale);
  }

  /** The high half of a decimal's unscaled value. */
  public static long high(BigDecimal value) {
    return value.precision() <= DecimalType.MAX_LONG_PRECISION
        ? value.signum() >> 31
        : value.unscaledValue().shiftRight(64).longValue();
  }

  /** The low half of a decimal's unscaled value. */
  public static long low(BigDecimal value) {
    return value.scaleByPowerOfTen(value.scale()).longValue();
  }
}
