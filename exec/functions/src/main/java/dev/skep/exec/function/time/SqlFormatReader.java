package dev.skep.exec.function.time;

import dev.skep.exec.function.time.SqlFormat.Element;
import dev.skep.exec.value.Int128;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalField;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Reads one text by a {@link SqlFormat}. Without FX, any run of separators matches any other. */
final class SqlFormatReader {
  /** The fields that can be read, in an order in which none undoes an earlier one. */
  private static final List<TemporalField> READABLE =
      List.of(
          ChronoField.YEAR,
          IsoFields.WEEK_BASED_YEAR,
          ChronoField.MONTH_OF_YEAR,
          ChronoField.DAY_OF_MONTH,
          ChronoField.DAY_OF_YEAR,
          IsoFields.WEEK_OF_WEEK_BASED_YEAR,
          ChronoField.DAY_OF_WEEK,
          ChronoField.SECOND_OF_DAY,
          ChronoField.HOUR_OF_DAY,
          ChronoField.CLOCK_HOUR_OF_AMPM,
          ChronoField.AMPM_OF_DAY,
          ChronoField.MINUTE_OF_HOUR,
          ChronoField.SECOND_OF_MINUTE,
          ChronoField.NANO_OF_SECOND);

  private final SqlFormat format;
  private final String text;
  private final int thisYear;
  private int at;

  SqlFormatReader(SqlFormat format, String text, int thisYear) {
    this.format = format;
    this.text = format.exact() ? text : text.strip();
    this.thisYear = thisYear;
  }

  /** Throws {@link DateTimeException} if the text does not follow the format. */
  LocalDateTime read() {
    Map<TemporalField, Long> fields = new HashMap<>();
    for (Element element : format.elements()) {
      switch (element.kind()) {
        case LITERAL -> require(skip(element.spelling()), element);
        case SEPARATOR ->
            require(format.exact() ? skip(element.spelling()) : skipSeparators(), element);
        case ZONE -> {
          at += (text.startsWith("+", at) || text.startsWith("-", at)) ? 1 : 0;
          digits(element, element.width());
        }
        default -> fields.put(element.field(), value(element));
      }
    }
    if (at < text.length()) {
      throw new DateTimeException("'" + text.substring(at) + "' is left over");
    }
    return assemble(fields);
  }

  private static LocalDateTime assemble(Map<TemporalField, Long> fields) {
    if (!READABLE.containsAll(fields.keySet())) {
      throw new DateTimeException("Q, WW, W and D can only be printed");
    } else if (!fields.containsKey(ChronoField.YEAR)
        && !fields.containsKey(IsoFields.WEEK_BASED_YEAR)) {
      throw new DateTimeException("the format has no year");
    }
    LocalDateTime time = LocalDate.EPOCH.atStartOfDay();
    for (TemporalField field : READABLE) {
      Long value = fields.get(field);
      time = value == null ? time : time.with(field, value);
    }
    for (Map.Entry<TemporalField, Long> field : fields.entrySet()) {
      if (time.getLong(field.getKey()) != field.getValue()) {
        throw new DateTimeException("its fields contradict each other");
      }
    }
    return time;
  }

  private long value(Element element) {
    if (element.kind() == SqlFormat.Kind.NAME) {
      List<String> names = element.names();
      for (int i = 0; i < names.size(); i++) {
        if (skip(names.get(i))) {
          return i + 1L;
        }
      }
      throw missing(element);
    } else if (element.kind() == SqlFormat.Kind.MERIDIEM) {
      boolean morning = skip("A.M.") || skip("AM");
      require(morning || skip("P.M.") || skip("PM"), element);
      return morning ? 0 : 1;
    }
    boolean rounded = element.spelling().toUpperCase(Locale.ROOT).startsWith("R");
    String digits =
        digits(element, rounded && !format.exact() && standsAlone(4) ? 4 : element.width());
    long value = Long.parseLong(digits);
    return switch (element.kind()) {
      case FRACTION -> value * Int128.powerOfTen(9 - digits.length());
      case YEAR -> year(value, digits.length(), rounded);
      default -> value;
    };
  }

  /** Missing digits are this year's; RR chooses the century that is nearest in halves. */
  private long year(long value, int digits, boolean rounded) {
    long year = thisYear - thisYear % Int128.powerOfTen(digits) + value;
    return rounded && digits == 2 ? year + 100 * (thisYear % 100 / 50 - value / 50) : year;
  }

  private boolean standsAlone(int digits) {
    return text.substring(at).matches("(?s)\\d{" + digits + "}(\\D.*)?");
  }

  private String digits(Element element, int width) {
    int from = at;
    while (at < text.length() && at - from < width && Character.isDigit(text.charAt(at))) {
      at++;
    }
    boolean padded =
        format.exact() && !element.trimmed() && !element.spelling().equalsIgnoreCase("FF");
    require(at - from >= (padded ? width : 1), element);
    return text.substring(from, at);
  }

  private boolean skip(String expected) {
    boolean found = text.regionMatches(true, at, expected, 0, expected.length());
    at += found ? expected.length() : 0;
    return found;
  }

  private boolean skipSeparators() {
    int from = at;
    while (at < text.length() && SqlFormat.SEPARATORS.indexOf(text.charAt(at)) >= 0) {
      at++;
    }
    return at > from || at == 0 || at == text.length();
  }

  private void require(boolean found, Element element) {
    if (!found) {
      throw missing(element);
    }
  }

  private DateTimeException missing(Element element) {
    return new DateTimeException("expected " + element.spelling() + " at character " + (at + 1));
  }
}
