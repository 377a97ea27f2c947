package dev.skep.exec.format.delimited;

import dev.skep.exec.format.ByteBuilder;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Int128;
import java.time.LocalDate;

/** Prints integers, short decimals and dates without boxing them. */
final class PlainNumbers {
  private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();
  private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

  private PlainNumbers() {}

  /** False, with nothing printed, for a value that is left to the general printer. */
  static boolean print(long value, DataType type, ByteBuilder out) {
    if (type instanceof DecimalType decimal) {
      printScaled(value, decimal.scale(), out);
    } else if (type == PrimitiveType.DATE && value >= FIRST_DAY && value <= LAST_DAY) {
      LocalDate date = LocalDate.ofEpochDay(value);
      printDigits(date.getYear(), 4, out);
      out.write('-');
      printDigits(date.getMonthValue(), 2, out);
      out.write('-');
      printDigits(date.getDayOfMonth(), 2, out);
    } else if (type.isIntegral() && value != Long.MIN_VALUE) {
      printScaled(value, 0, out);
    } else {
      return false;
    }
    return true;
  }

  private static void printScaled(long unscaled, int scale, ByteBuilder out) {
    if (unscaled < 0) {
      out.write('-');
    }
    long magnitude = Math.abs(unscaled);
    long whole = scale == 0 ? magnitude : magnitude / Int128.powerOfTen(scale);
    int digits = 1;
    while (digits <= DecimalType.MAX_LONG_PRECISION && whole >= Int128.powerOfTen(digits)) {
      digits++;
    }
    printDigits(whole, digits, out);
    if (scale > 0) {
      out.write('.');
      printDigits(magnitude, scale, out);
    }
  }

  /** The last {@code count} digits of a number from 0 up. */
  private static void printDigits(long number, int count, ByteBuilder out) {
    int start = out.extend(count);
    byte[] bytes = out.array();
    long rest = number;
    for (int at = start + count - 1; at >= start; at--) {
      bytes[at] = (byte) ('0' + rest % 10);
      rest /= 10;
    }
  }
}
