package dev.skep.exec.value;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.Year;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import org.jspecify.annotations.Nullable;

/** Reads and prints dates and timestamps as Hive does. Text that is none gives null. */
public final class TimeText {
  private TimeText() {}

  /** The date with which the text starts: yyyy-M-d. */
  public static @Nullable LocalDate parseDate(Text text) {
    return new Cursor(text).date();
  }

  /** A date, alone or with a time to the second; a zone after it is ignored. */
  public static @Nullable LocalDateTime parseTimestamp(Text text) {
    Cursor cursor = new Cursor(text);
    LocalDateTime timestamp = cursor.timestamp();
    return cursor.atEnd() || cursor.zone() != null ? timestamp : null;
  }

  /** A timestamp in the zone that follows it, or else in {@code zone}. */
  public static @Nullable Instant parseInstant(Text text, ZoneId zone) {
    Cursor cursor = new Cursor(text);
    LocalDateTime timestamp = cursor.timestamp();
    ZoneId written = cursor.atEnd() ? zone : cursor.zone();
    return timestamp == null || written == null ? null : timestamp.atZone(written).toInstant();
  }

  public static String print(LocalDate date) {
    return date.toString();
  }

  /** With as many digits of the second's fraction as it needs. */
  public static String print(LocalDateTime timestamp) {
    StringBuilder out = new StringBuilder(29);
    int year = timestamp.getYear();
    pad(out, year > 0 ? year : 1 - year, 4).append('-');
    pad(out, timestamp.getMonthValue(), 2).append('-');
    pad(out, timestamp.getDayOfMonth(), 2).append(' ');
    pad(out, timestamp.getHour(), 2).append(':');
    pad(out, timestamp.getMinute(), 2).append(':');
    pad(out, timestamp.getSecond(), 2);
    int nanos = timestamp.getNano();
    if (nanos != 0) {
      pad(out.append('.'), nanos, 9);
      while (out.charAt(out.length() - 1) == '0') {
        out.setLength(out.length() - 1);
      }
    }
    return out.toString();
  }

  public static String print(Instant instant, ZoneId zone) {
    ZonedDateTime local = instant.atZone(zone);
    return print(local.toLocalDateTime()) + (local.getNano() == 0 ? ".0 " : " ") + zone.getId();
  }

  static StringBuilder pad(StringBuilder out, long value, int width) {
    for (int digits = width - 1; digits > 0 && value < Int128.powerOfTen(digits); digits--) {
      out.append('0');
    }
    return out.append(value);
  }

  /** Reads the fields of a timestamp from left to right. */
  private static final class Cursor {
    private final Text text;
    private int at;
    private boolean iso;

    Cursor(Text text) {
      this.text = NumberText.stripped(text);
    }

    boolean atEnd() {
      return at == text.length();
    }

    @Nullable LocalDate date() {
      int sign = skip('-') ? -1 : 1;
      int year = number(4);
      int month = skip('-') ? number(2) : -1;
      int day = skip('-') ? number(2) : -1;
      if (atDigit() || year < 0 || month < 1 || month > 12 || day < 1) {
        return null;
      }
      return day > Month.of(month).length(Year.isLeap(year))
          ? null
          : LocalDate.of(sign * year, month, day);
    }

    @Nullable LocalDateTime timestamp() {
      LocalDate date = date();
      if (date == null) {
        return null;
      }
      int afterDate = at;
      iso = skip('T');
      if (!(iso || skip(' ')) || !atDigit()) {
        at = afterDate;
        return date.atStartOfDay();
      }
      int hour = number(2);
      int minute = skip(':') ? number(2) : -1;
      int second = skip(':') ? number(2) : iso ? 0 : -1;
      int nanos = skip('.') ? nanos() : 0;
      if ((minute | second | nanos) < 0 || hour > 23 || minute > 59 || second > 59) {
        return null;
      }
      return date.atTime(LocalTime.of(hour, minute, second, nanos));
    }

    @Nullable ZoneId zone() {
      try {
        boolean spaced = skip(' ');
        String name = zoneName();
        return (spaced || !iso) && !name.matches("[+-]\\d+")
            ? ZoneId.of(name, ZoneId.SHORT_IDS)
            : null;
      } catch (DateTimeException e) {
        return null;
      }
    }

    /** The rest of the text; an offset's hour may be written with one digit. */
    private String zoneName() {
      return text.slice(at, text.length()).toString().replaceFirst("([+-])(\\d:)", "$10$2");
    }

    private int nanos() {
      int from = at;
      int digits = number(9);
      int nanos = digits < 0 ? -1 : digits * (int) Int128.powerOfTen(9 - (at - from));
      while (atDigit()) {
        at++;
      }
      return nanos;
    }

    /** Up to {@code width} digits, or -1 if there is none. */
    private int number(int width) {
      int from = at;
      int value = 0;
      while (at - from < width && atDigit()) {
        value = value * 10 + (text.byteAt(at++) - '0');
      }
      return at == from ? -1 : value;
    }

    private boolean atDigit() {
      return !atEnd() && NumberText.isDigit(text.byteAt(at));
    }

    private boolean skip(char expected) {
      boolean found = !atEnd() && text.byteAt(at) == expected;
      at += found ? 1 : 0;
      return found;
    }
  }
}
