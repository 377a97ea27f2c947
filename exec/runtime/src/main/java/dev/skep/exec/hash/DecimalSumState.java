package dev.skep.exec.hash;

import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.Layout;
import dev.skep.exec.value.Int128;

/**
 * A sum of unscaled decimals in two words of a group's entry, high first. Once it leaves 128 bits
 * its high word stays {@link #OVERFLOWED}, across the shuffle too, so that it never looks small.
 */
public final class DecimalSumState {
  static final long OVERFLOWED = Long.MIN_VALUE;

  private DecimalSumState() {}

  public static void add(long[] entries, int at, long value) {
    long low = entries[at + 1];
    long sum = low + value;
    // The high word can only change when the low word's top bit does, which is seldom.
    if ((low ^ sum) >= 0) {
      entries[at + 1] = sum;
    } else {
      addWide(entries, at, value >> 63, value);
    }
  }

  public static void add(long[] entries, int at, long high, long low) {
    if (Int128.fitsLong(high, low)) {
      add(entries, at, low);
    } else {
      addWide(entries, at, high, low);
    }
  }

  private static void addWide(long[] entries, int at, long high, long low) {
    long oldHigh = entries[at];
    long oldLow = entries[at + 1];
    long newHigh = oldHigh + high + Int128.carry(oldLow, low);
    boolean overflowed =
        ((oldHigh ^ newHigh) & (high ^ newHigh)) < 0 || oldHigh == OVERFLOWED || high == OVERFLOWED;
    entries[at] = overflowed ? OVERFLOWED : newHigh;
    entries[at + 1] = oldLow + low;
  }

  /** Whether a finished sum is a value of the type. */
  static boolean fits(long high, long low, DecimalType type) {
    if (!Int128.fitsLong(high, low)) {
      return high != OVERFLOWED && Int128.toDecimal(high, low, 0).precision() <= type.precision();
    }
    return type.layout() == Layout.WIDE
        || (low < Int128.powerOfTen(type.precision())
            && low > -Int128.powerOfTen(type.precision()));
  }
}
