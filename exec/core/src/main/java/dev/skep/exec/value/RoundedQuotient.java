package dev.skep.exec.value;

import dev.skep.exec.type.DecimalType;
import java.math.BigInteger;
import java.util.stream.IntStream;

/**
 * Scales and divides an unscaled decimal of 128 bits, with halves rounded away from zero. The
 * result stays in the fields, so a loop that reuses one instance makes no objects.
 */
public final class RoundedQuotient {
  private static final int LONG_DIGITS = DecimalType.MAX_LONG_PRECISION;
  private static final long HALF_MASK = 0xffff_ffffL;

  /** The halves of each power of ten. */
  private static final long[] LIMITS =
      IntStream.range(0, 2 * (DecimalType.MAX_PRECISION + 1))
          .mapToLong(i -> BigInteger.TEN.pow(i / 2).shiftRight(i % 2 == 0 ? 64 : 0).longValue())
          .toArray();

  public long high;
  public long low;

  /**
   * Computes the dividend times ten to the power {@code shift}, over the divisor. False if that is
   * undefined, has more digits than {@code precision}, or needs wider numbers on the way.
   */
  public boolean compute(
      long dividendHigh, long dividendLow, int shift, long divisor, int precision) {
    long by = Math.abs(divisor);
    if (shift < 0) {
      by = shift < -LONG_DIGITS ? -1 : productOrNegative(by, Int128.powerOfTen(-shift));
    }
    high = dividendHigh;
    low = dividendLow;
    negateIf(dividendHigh >> 63);
    if (by <= 0 || high < 0) {
      return false;
    }
    for (int left = shift; left > 0; left -= LONG_DIGITS) {
      if (!multiply(Int128.powerOfTen(Math.min(left, LONG_DIGITS)))) {
        return false;
      }
    }
    if (by > 1) {
      divide(by);
    }
    boolean fits = Int128.compare(high, low, LIMITS[2 * precision], LIMITS[2 * precision + 1]) < 0;
    negateIf((dividendHigh ^ divisor) >> 63);
    return fits;
  }

  /** The sign is -1 to negate, and 0 not to. */
  private void negateIf(long sign) {
    high = (high ^ sign) + Int128.carry(low ^ sign, -sign);
    low = (low ^ sign) - sign;
  }

  private boolean multiply(long factor) {
    long upper = productOrNegative(high, factor);
    high = Int128.productHigh(high, low, factor);
    low *= factor;
    return (upper | high) >= 0;
  }

  private static long productOrNegative(long a, long b) {
    return Math.multiplyHigh(a, b) == 0 ? a * b : -1;
  }

  private void divide(long by) {
    long quotient;
    if (Int128.fitsLong(high, low)) {
      quotient = low / by;
    } else {
      quotient = divideWide(high % by, low, by);
      high /= by;
    }
    long remainder = low - quotient * by;
    long up = (by - remainder - remainder - 1) >>> 63;
    high += Int128.carry(quotient, up);
    low = quotient + up;
  }

  /**
   * Long division of unsigned halves in two digits of 32 bits; {@code upper} is below the divisor.
   */
  private static long divideWide(long upper, long lower, long divisor) {
    int spare = Long.numberOfLeadingZeros(divisor);
    long by = divisor << spare;
    long top = (upper << spare) | (lower >>> -spare);
    long rest = lower << spare;
    long first = digit(top, rest >>> 32, by);
    long second = digit(((top << 32) | (rest >>> 32)) - first * by, rest & HALF_MASK, by);
    return (first << 32) | second;
  }

  /** A guess from the divisor's upper half, whose top bit is set, is at most two too large. */
  private static long digit(long top, long next, long by) {
    long byUpper = by >>> 32;
    long guess = Math.min(HALF_MASK, Long.divideUnsigned(top, byUpper));
    long left = top - guess * byUpper;
    while (left >>> 32 == 0
        && Long.compareUnsigned(guess * (by & HALF_MASK), (left << 32) | next) > 0) {
      guess--;
      left += byUpper;
    }
    return guess;
  }
}
