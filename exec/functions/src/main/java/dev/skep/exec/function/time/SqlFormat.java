package dev.skep.exec.function.time;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.value.Int128;
import dev.skep.exec.value.Text;
import java.time.DayOfWeek;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalField;
import java.time.temporal.WeekFields;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A time format of SQL:2016, such as YYYY-MM-DD HH24:MI, split into its elements. */
record SqlFormat(List<Element> elements, boolean exact) {
  static final String SEPARATORS = "-./,';: ";

  private static final Pattern ELEMENT =
      Pattern.compile(
          "\"((?:[^\"\\\\]|\\\\.)*)\"|["
              + SEPARATORS
              + "]+|FM|FX|IYYY|IYY|IY|IW|ID|I|Y{1,4}|RRRR|RR|MONTH|MON|MM|MI"
              + "|DDD|DD|DAY|DY|D|HH24|HH12|HH|SSSSS|SS|FF[1-9]?|[AP]\\.M\\.|[AP]M|Q|WW|W|TZH|TZM|T|Z",
          Pattern.CASE_INSENSITIVE);

  /** How an element is written. */
  enum Kind {
    LITERAL,
    SEPARATOR,
    NUMBER,
    YEAR,
    FRACTION,
    NAME,
    MERIDIEM,
    ZONE
  }

  /**
   * One element of a format.
   *
   * @param spelling as it is written, since its letter case carries over to names
   * @param trimmed whether FM came before it, which turns its padding off
   */
  record Element(Kind kind, String spelling, TemporalField field, int width, boolean trimmed) {
    /** The names of the months or weekdays, from the first. */
    List<String> names() {
      Enum<?>[] all = field == ChronoField.MONTH_OF_YEAR ? Month.values() : DayOfWeek.values();
      return Arrays.stream(all)
          .map(each -> each.name().substring(0, Math.min(width, each.name().length())))
          .toList();
    }
  }

  static SqlFormat of(Text source) {
    String pattern = source.toString();
    List<Element> elements = new ArrayList<>();
    boolean exact = false;
    boolean trimmed = false;
    Matcher next = ELEMENT.matcher(pattern);
    for (int at = 0; at < pattern.length(); at = next.end()) {
      if (!next.region(at, pattern.length()).lookingAt()) {
        throw ErrorCode.INVALID_VALUE.raise(
            "the format '" + pattern + "' cannot be read from '" + pattern.substring(at) + "' on");
      }
      boolean trims = next.group().equalsIgnoreCase("FM");
      if (next.group().equalsIgnoreCase("FX")) {
        exact = true;
      } else if (next.group(1) != null) {
        elements.add(
            new Element(
                Kind.LITERAL, next.group(1).replace("\\\"", "\""), ChronoField.ERA, 0, false));
      } else if (!trims) {
        elements.add(element(next.group(), trimmed));
      }
      trimmed = trims;
    }
    return new SqlFormat(elements, exact);
  }

  private record Meaning(Kind kind, TemporalField field, int width) {}

  private static Element element(String spelling, boolean trimmed) {
    Meaning meaning = meaning(spelling.toUpperCase(Locale.ROOT));
    return new Element(meaning.kind, spelling, meaning.field, meaning.width, trimmed);
  }

  private static Meaning meaning(String name) {
    return switch (name) {
      case "YYYY", "YYY", "YY", "Y", "RRRR", "RR" ->
          new Meaning(Kind.YEAR, ChronoField.YEAR, name.length());
      case "IYYY", "IYY", "IY", "I" ->
          new Meaning(Kind.YEAR, IsoFields.WEEK_BASED_YEAR, name.length());
      case "Q" -> new Meaning(Kind.NUMBER, IsoFields.QUARTER_OF_YEAR, 1);
      case "MM" -> new Meaning(Kind.NUMBER, ChronoField.MONTH_OF_YEAR, 2);
      case "MON" -> new Meaning(Kind.NAME, ChronoField.MONTH_OF_YEAR, 3);
      case "MONTH" -> new Meaning(Kind.NAME, ChronoField.MONTH_OF_YEAR, 9);
      case "IW" -> new Meaning(Kind.NUMBER, IsoFields.WEEK_OF_WEEK_BASED_YEAR, 2);
      case "WW" -> new Meaning(Kind.NUMBER, ChronoField.ALIGNED_WEEK_OF_YEAR, 2);
      case "W" -> new Meaning(Kind.NUMBER, ChronoField.ALIGNED_WEEK_OF_MONTH, 1);
      case "DDD" -> new Meaning(Kind.NUMBER, ChronoField.DAY_OF_YEAR, 3);
      case "DD" -> new Meaning(Kind.NUMBER, ChronoField.DAY_OF_MONTH, 2);
      case "D" -> new Meaning(Kind.NUMBER, WeekFields.SUNDAY_START.dayOfWeek(), 1);
      case "ID" -> new Meaning(Kind.NUMBER, ChronoField.DAY_OF_WEEK, 1);
      case "DY" -> new Meaning(Kind.NAME, ChronoField.DAY_OF_WEEK, 3);
      case "DAY" -> new Meaning(Kind.NAME, ChronoField.DAY_OF_WEEK, 9);
      case "HH24" -> new Meaning(Kind.NUMBER, ChronoField.HOUR_OF_DAY, 2);
      case "HH", "HH12" -> new Meaning(Kind.NUMBER, ChronoField.CLOCK_HOUR_OF_AMPM, 2);
      case "AM", "PM", "A.M.", "P.M." -> new Meaning(Kind.MERIDIEM, ChronoField.AMPM_OF_DAY, 0);
      case "MI" -> new Meaning(Kind.NUMBER, ChronoField.MINUTE_OF_HOUR, 2);
      case "SS" -> new Meaning(Kind.NUMBER, ChronoField.SECOND_OF_MINUTE, 2);
      case "SSSSS" -> new Meaning(Kind.NUMBER, ChronoField.SECOND_OF_DAY, 5);
      case "TZH", "TZM" -> new Meaning(Kind.ZONE, ChronoField.OFFSET_SECONDS, 2);
      case "T", "Z" -> new Meaning(Kind.LITERAL, ChronoField.ERA, 0);
      default ->
          name.startsWith("FF")
              ? new Meaning(
                  Kind.FRACTION,
                  ChronoField.NANO_OF_SECOND,
                  name.length() == 2 ? 9 : name.charAt(2) - '0')
              : new Meaning(Kind.SEPARATOR, ChronoField.ERA, 0);
    };
  }

  String print(LocalDateTime time) {
    return elements.stream().map(element -> print(element, time)).collect(Collectors.joining());
  }

  private static String print(Element element, LocalDateTime time) {
    String spelling = element.spelling;
    return switch (element.kind) {
      case LITERAL, SEPARATOR -> spelling;
      case NUMBER, YEAR ->
          digits(time.get(element.field) % Int128.powerOfTen(element.width), element);
      case FRACTION -> {
        String digits =
            digits(time.get(element.field) / Int128.powerOfTen(9 - element.width), element);
        yield spelling.length() == 2 ? digits.replaceFirst("(?<=.)0+$", "") : digits;
      }
      case MERIDIEM -> {
        String half = (time.get(element.field) == 0 ? "A" : "P") + spelling.substring(1);
        yield Character.isLowerCase(spelling.charAt(0))
            ? half.toLowerCase(Locale.ROOT)
            : half.toUpperCase(Locale.ROOT);
      }
      case NAME -> {
        String name = inCaseOf(spelling, element.names().get(time.get(element.field) - 1));
        yield element.trimmed ? name : name + " ".repeat(element.width - name.length());
      }
      case ZONE ->
          throw ErrorCode.INVALID_VALUE.raise("a timestamp has no zone to print as " + spelling);
    };
  }

  private static String digits(long value, Element element) {
    String digits = Long.toString(value);
    return element.trimmed && element.kind != Kind.FRACTION
        ? digits
        : "0".repeat(Math.max(0, element.width - digits.length())) + digits;
  }

  /** Upper case, capitalized or lower case, as the first two letters of the spelling are. */
  private static String inCaseOf(String spelling, String upper) {
    String lower = upper.toLowerCase(Locale.ROOT);
    if (Character.isLowerCase(spelling.charAt(0))) {
      return lower;
    }
    return Character.isLowerCase(spelling.charAt(1)) ? upper.charAt(0) + lower.substring(1) : upper;
  }
}
