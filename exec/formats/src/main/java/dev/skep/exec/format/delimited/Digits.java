package dev.skep.exec.format.delimited;

import dev.skep.exec.value.Bytes;
import dev.skep.exec.value.Int128;
import java.time.LocalDate;
import java.time.Year;

/**
 * Parses the plainest spelling of numbers and times, eight bytes at a time. For anything else the
 * answer is {@link #NONE}, and the general parser decides. Arrays must be padded.
 */
final class Digits {
  static final long NONE = Long.MIN_VALUE;

  private static final long ZEROS = 0x3030303030303030L;
  private static final int FIRST_YEAR = 1900;
  private static final int YEARS = 300;

  /** The day since 1970 on which each month from {@link #FIRST_YEAR} on starts. */
  private static final int[] MONTH_STARTS = monthStarts();

  private Digits() {}

  /** An optional minus and one to 19 digits. */
  static long integer(byte[] data, int start, int length) {
    if (data[start] != '-') {
      long value = length > 0 ? unsigned(data, start, length) : -1;
      return value < 0 ? NONE : value;
    }
    long magnitude = length > 1 ? unsigned(data, start + 1, length - 1) : -1;
    return magnitude < 0 ? NONE : -magnitude;
  }

  /** How many bytes follow the first point; -1 if there is none. */
  static int fractionLength(byte[] data, int start, int length) {
    for (int at = 0; at < length; at += Long.BYTES) {
      long word = Bytes.word(data, start + at) ^ 0x2e2e2e2e2e2e2e2eL;
      long hits = (word - 0x0101010101010101L) & ~word & 0x8080808080808080L;
      if (hits != 0) {
        return Math.max(length - 1 - at - (Long.numberOfTrailingZeros(hits) >>> 3), -1);
      }
    }
    return -1;
  }

  /** A number of up to 18 digits, read as though its point were not there. */
  static long unscaled(byte[] data, int start, int length, int fractionLength) {
    if (fractionLength < 0) {
      return length > 18 ? NONE : integer(data, start, length);
    }
    int sign = data[start] == '-' ? 1 : 0;
    int wholeLength = length - sign - 1 - fractionLength;
    if (fractionLength == 0 || wholeLength == 0 || length - sign > 19) {
      return NONE;
    }
    long magnitude;
    if (length - sign <= Long.BYTES) {
      long word = Bytes.word(data, start + sign);
      long whole = (1L << (wholeLength << 3)) - 1;
      magnitude = upToEight((word & whole) | (word >>> 8 & ~whole), wholeLength + fractionLength);
    } else {
      long whole = unsigned(data, start + sign, wholeLength);
      long fraction = unsigned(data, start + length - fractionLength, fractionLength);
      magnitude =
          (whole | fraction) < 0 ? -1 : whole * Int128.powerOfTen(fractionLength) + fraction;
    }
    return magnitude < 0 ? NONE : sign == 0 ? magnitude : -magnitude;
  }

  /** The ten bytes of yyyy-MM-dd, as days since 1970. */
  static long date(byte[] data, int start) {
    long head = Bytes.word(data, start);
    long tail = Bytes.word(data, start + 2);
    long digits =
        ((head & 0xffffffffL) | (head >>> 8 & 0xffff00000000L) | (tail & 0xffffL << 48)) ^ ZEROS;
    if ((head & 0xff0000ff00000000L) != 0x2d00002d00000000L || !allDigits(digits)) {
      return NONE;
    }
    long pairs = pairs(digits);
    int year = (int) (pairs & 0xff) * 100 + (int) (pairs >>> 16 & 0xff) - FIRST_YEAR;
    int month = (int) (pairs >>> 32 & 0xff) - 1;
    int day = (int) (pairs >>> 48) - 1;
    if ((year | month | day) < 0 || year >= YEARS || month >= 12) {
      return NONE;
    }
    int days = MONTH_STARTS[year * 12 + month] + day;
    return days < MONTH_STARTS[year * 12 + month + 1] ? days : NONE;
  }

  /** The eight bytes of HH:mm:ss, as seconds. */
  static long timeOfDay(byte[] data, int start) {
    long word = Bytes.word(data, start);
    long digits =
        ((word & 0xffff) | (word >>> 8 & 0xffff0000L) | (word >>> 16 & 0xffff00000000L))
            ^ (ZEROS >>> 16);
    if ((word & 0x0000ff0000ff0000L) != 0x00003a00003a0000L || !allDigits(digits)) {
      return NONE;
    }
    long pairs = pairs(digits);
    long hour = pairs & 0xff;
    long minute = pairs >>> 16 & 0xff;
    long second = pairs >>> 32;
    return hour < 24 && minute < 60 && second < 60 ? hour * 3600 + minute * 60 + second : NONE;
  }

  /** One or more digits; negative for anything else, and for more than a long holds. */
  static long unsigned(byte[] data, int start, int length) {
    return length <= Long.BYTES
        ? upToEight(Bytes.word(data, start), length)
        : overEight(data, start, length);
  }

  private static long overEight(byte[] data, int start, int length) {
    if (length > 19) {
      return -1;
    }
    int last = start + length - Long.BYTES;
    long high =
        length > 16
            ? overEight(data, start, length - 8)
            : upToEight(Bytes.word(data, start), length - 8);
    long low = upToEight(Bytes.word(data, last), Long.BYTES);
    // Nineteen digits stay below 2^64, so an overflow shows as a negative number.
    return (high | low) < 0 ? -1 : high * 100_000_000 + low;
  }

  private static long upToEight(long word, int length) {
    long digits = (word ^ ZEROS) << (Long.SIZE - (length << 3));
    if (!allDigits(digits)) {
      return -1;
    }
    long pairs = pairs(digits);
    long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000ffff0000ffffL;
    return (fours * 10_000 + (fours >>> 32)) & 0xffffffffL;
  }

  private static boolean allDigits(long digits) {
    return (((digits + 0x7676767676767676L) | digits) & 0x8080808080808080L) == 0;
  }

  /** Eight digits, the first one lowest, as four numbers of two digits. */
  private static long pairs(long digits) {
    return (digits * 10 + (digits >>> 8)) & 0x00ff00ff00ff00ffL;
  }

  private static int[] monthStarts() {
    int[] starts = new int[YEARS * 12 + 1];
    int[] lengths = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    starts[0] = (int) LocalDate.of(FIRST_YEAR, 1, 1).toEpochDay();
    for (int i = 1; i < starts.length; i++) {
      int month = (i - 1) % 12;
      boolean leapDay = month == 1 && Year.isLeap(FIRST_YEAR + i / 12);
      starts[i] = starts[i - 1] + lengths[month] + (leapDay ? 1 : 0);
    }
    return starts;
  }
}
