package dev.skep.exec.format.time;

import java.time.LocalDate;

/**
 * Hive's types follow the Gregorian calendar backwards without end, but by default its files count
 * days before 15 October 1582 as the Julian calendar does. A date keeps its year, month and day.
 */
public final class HybridCalendar {
  public static final int SECONDS_PER_DAY = 86_400;

  /** 15 October 1582 in days since 1970; from then on the calendars agree. */
  public static final int FIRST_GREGORIAN_DAY = -141_427;

  /** From the Julian 1 March of the year 0 to 1970. */
  private static final int JULIAN_DAYS_TO_EPOCH = 719_470;

  private HybridCalendar() {}

  /** A Julian leap day that the Gregorian calendar lacks becomes 1 March. */
  public static long toProleptic(long day) {
    if (day >= FIRST_GREGORIAN_DAY) {
      return day;
    }
    long sinceMarch = day + JULIAN_DAYS_TO_EPOCH;
    long year = Math.floorDiv(4 * sinceMarch + 3, 1461);
    long dayOfYear = sinceMarch - Math.floorDiv(1461 * year, 4);
    return LocalDate.of((int) year, 3, 1).toEpochDay() + dayOfYear;
  }

  /** The ten days that 1582 left out become the ten that follow them. */
  public static long toHybrid(long day) {
    if (day >= FIRST_GREGORIAN_DAY) {
      return day;
    }
    LocalDate date = LocalDate.ofEpochDay(day);
    int year = date.getMonthValue() < 3 ? date.getYear() - 1 : date.getYear();
    long dayOfYear = day - LocalDate.of(year, 3, 1).toEpochDay();
    return Math.floorDiv(1461L * year, 4) + dayOfYear - JULIAN_DAYS_TO_EPOCH;
  }

  public static long secondsToProleptic(long seconds) {
    long day = Math.floorDiv(seconds, SECONDS_PER_DAY);
    return seconds + (toProleptic(day) - day) * SECONDS_PER_DAY;
  }

  public static long secondsToHybrid(long seconds) {
    long day = Math.floorDiv(seconds, SECONDS_PER_DAY);
    return seconds + (toHybrid(day) - day) * SECONDS_PER_DAY;
  }
}
