package dev.skep.exec.value;

import java.time.Year;

/**
 * Reads the usual spellings of dates and timestamps, {@code yyyy-MM-dd} and {@code yyyy-MM-dd
 * HH:mm:ss}, a word at a time. {@link TimeText} reads all, and gives the same for these.
 */
public final class PlainTimes {
  /** Stands for text that is spelt otherwise, or is no time. */
  public static final long OTHER = Long.MIN_VALUE;

  public static final int SECONDS_PER_DAY = 86_400;

  private static final int DATE_LENGTH = 10;
  private static final int TIMESTAMP_LENGTH = 19;

  /** "0000-00-", "00-00-00" and "00:00:00", the first byte lowest. */
  private static final long YEAR_AND_MONTH = 0x2d30302d30303030L;

  private static final long MONTH_AND_DAY = 0x30302d30302d3030L;
  private static final long TIME_OF_DAY = 0x30303a30303a3030L;

  /** From 1 March of the year -400, where the count of leap days starts, to 1970. */
  private static final int DAYS_TO_EPOCH = 719_468 + 146_097;

  private static final byte[] MONTH_LENGTHS = {0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};

  private PlainTimes() {}

  /** The days since 1970 of a date that stands alone or before a space. */
  public static long days(byte[] text, int start, int length) {
    if (length < DATE_LENGTH || (length > DATE_LENGTH && text[start + DATE_LENGTH] != ' ')) {
      return OTHER;
    }
    long head = Bytes.word(text, start) ^ YEAR_AND_MONTH;
    long tail = Bytes.word(text, start + 2) ^ MONTH_AND_DAY;
    if ((misfits(head, 0xff0000ff00000000L) | misfits(tail, 0x0000ff0000ff0000L)) != 0) {
      return OTHER;
    }
    int year = 100 * pair(head, 0) + pair(head, 2);
    int month = pair(tail, 3);
    int day = pair(tail, 6);
    if (month > 12
        || day < 1
        || (day > MONTH_LENGTHS[month] && !(month == 2 && day == 29 && Year.isLeap(year)))) {
      return OTHER;
    }
    // In years that start in March, the leap day comes last.
    int early = (month - 3) >> 31;
    int years = year + 400 + early;
    int dayOfYear = (153 * (month - 3 + (early & 12)) + 2) / 5 + day - 1;
    return 365L * years + (years >> 2) - years / 100 + years / 400 + dayOfYear - DAYS_TO_EPOCH;
  }

  /** The seconds since 1970 of a date, alone or with a time. */
  public static long seconds(byte[] text, int start, int length) {
    long days =
        length == DATE_LENGTH || length == TIMESTAMP_LENGTH ? days(text, start, length) : OTHER;
    if (days == OTHER) {
      return OTHER;
    }
    long time = length == DATE_LENGTH ? 0 : Bytes.word(text, start + DATE_LENGTH + 1) ^ TIME_OF_DAY;
    int hour = pair(time, 0);
    int minute = pair(time, 3);
    int second = pair(time, 6);
    return misfits(time, 0x0000ff0000ff0000L) != 0 || hour > 23 || minute > 59 || second > 59
        ? OTHER
        : days * SECONDS_PER_DAY + hour * 3600L + minute * 60L + second;
  }

  /** Zero if no byte is above 9, and those of the separators are 0. */
  private static long misfits(long digits, long separators) {
    return ((digits | (digits + 0x0606060606060606L)) & 0xf0f0f0f0f0f0f0f0L)
        | (digits & separators);
  }

  private static int pair(long digits, int at) {
    int two = (int) (digits >>> (at * Byte.SIZE));
    return 10 * (two & 0xff) + ((two >>> Byte.SIZE) & 0xff);
  }
}
