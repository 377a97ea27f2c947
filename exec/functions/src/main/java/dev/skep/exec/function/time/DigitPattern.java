package dev.skep.exec.function.time;

import dev.skep.exec.value.NumberText;
import dev.skep.exec.value.Text;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A pattern of {@link java.time.format.DateTimeFormatter} whose fields are digits in fixed places,
 * such as {@code yyyy-MM-dd HH:mm:ss}. It prints and reads the years 1 to 9999 in bytes, as seconds
 * since 1970 on the local clock.
 */
final class DigitPattern {
  /** What {@link #parse} gives for any text that it is not sure of. */
  static final long UNSURE = Long.MIN_VALUE;

  private static final List<String> FIELDS = List.of("yyyy", "MM", "dd", "HH", "mm", "ss");
  private static final int YEAR = 0;
  private static final int MONTH = 1;
  private static final int DAY = 2;
  private static final int HOUR = 3;
  private static final int MINUTE = 4;
  private static final int SECOND = 5;
  private static final Pattern TOKEN =
      Pattern.compile("([a-zA-Z])\\1*|'([a-zA-Z]+)'(?!')|[-/:. _,]");
  private static final int DAY_SECONDS = 86_400;
  private static final long FIRST = LocalDate.of(1, 1, 2).toEpochDay() * DAY_SECONDS;
  private static final long LAST = LocalDate.of(9999, 12, 30).toEpochDay() * DAY_SECONDS;

  /** The text between the fields, with zeros in their places. */
  private final byte[] template;

  /** Where each field starts, or -1. */
  private final int[] places;

  private final boolean readable;
  private final byte[] printed;
  private long printedDay = Long.MIN_VALUE;

  private DigitPattern(byte[] template, int[] places) {
    this.template = template;
    this.places = places;
    this.printed = template.clone();
    // The formatter wants a whole date, and no gap among the fields of the time.
    readable =
        (places[YEAR] | places[MONTH] | places[DAY]) >= 0
            && (places[MINUTE] < 0 || places[HOUR] >= 0)
            && (places[SECOND] < 0 || places[MINUTE] >= 0)
            && (places[YEAR] == 0 || template[places[YEAR] - 1] != 0);
  }

  static @Nullable DigitPattern of(String pattern) {
    StringBuilder template = new StringBuilder();
    int[] places = new int[FIELDS.size()];
    Arrays.fill(places, -1);
    Matcher token = TOKEN.matcher(pattern);
    for (int at = 0; at < pattern.length(); at = token.end()) {
      if (!token.region(at, pattern.length()).lookingAt()) {
        return null;
      } else if (token.group(1) == null) {
        template.append(Objects.requireNonNullElse(token.group(2), token.group()));
        continue;
      }
      // The signed year and the year of the era agree from the year 1 on.
      int field = FIELDS.indexOf(token.group().replace('u', 'y'));
      if (field < 0 || places[field] >= 0) {
        return null;
      }
      places[field] = template.length();
      template.append("\0".repeat(token.group().length()));
    }
    return new DigitPattern(Text.of(template.toString()).bytes(), places);
  }

  /** Whether the time is in range, in any zone. */
  static boolean covers(long seconds) {
    return seconds >= FIRST && seconds <= LAST;
  }

  /** The result holds until the next call. */
  Text print(long seconds) {
    long day = Math.floorDiv(seconds, DAY_SECONDS);
    if (day != printedDay) {
      LocalDate date = LocalDate.ofEpochDay(day);
      if (places[YEAR] >= 0) {
        putPair(places[YEAR], date.getYear() / 100);
        putPair(places[YEAR] + 2, date.getYear() % 100);
      }
      putPair(places[MONTH], date.getMonthValue());
      putPair(places[DAY], date.getDayOfMonth());
      printedDay = day;
    }
    int second = (int) (seconds - day * DAY_SECONDS);
    putPair(places[HOUR], second / 3600);
    putPair(places[MINUTE], second / 60 % 60);
    putPair(places[SECOND], second % 60);
    return Text.of(printed);
  }

  long parse(Text text) {
    if (!readable || text.length() != template.length) {
      return UNSURE;
    }
    for (int i = 0; i < template.length; i++) {
      if (template[i] == 0 ? !NumberText.isDigit(text.byteAt(i)) : template[i] != text.byteAt(i)) {
        return UNSURE;
      }
    }
    int year = pair(text, places[YEAR]) * 100 + pair(text, places[YEAR] + 2);
    int month = pair(text, places[MONTH]);
    int day = pair(text, places[DAY]);
    int hour = pair(text, places[HOUR]);
    int minute = pair(text, places[MINUTE]);
    int second = pair(text, places[SECOND]);
    if (year < 1
        || month < 1
        || month > 12
        || day < 1
        || day > Month.of(month).length(Year.isLeap(year))
        || hour > 23
        || minute > 59
        || second > 59) {
      return UNSURE;
    }
    return LocalDate.of(year, month, day).toEpochDay() * DAY_SECONDS
        + (hour * 3600 + minute * 60 + second);
  }

  private void putPair(int place, int value) {
    if (place >= 0) {
      printed[place] = (byte) ('0' + value / 10);
      printed[place + 1] = (byte) ('0' + value % 10);
    }
  }

  private static int pair(Text text, int place) {
    return place < 0 ? 0 : (text.byteAt(place) - '0') * 10 + text.byteAt(place + 1) - '0';
  }
}
