package dev.skep.exec.value;

import java.math.BigDecimal;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads numbers and booleans as Hive's casts do. Text that is none gives null. */
public final class NumberText {
  private static final int MAX_EXPONENT = 99;
  private static final int EXACT_DOUBLE_DIGITS = 15;

  private NumberText() {}

  /** A whole number between the bounds; digits after a point are dropped. */
  public static @Nullable Long parseLong(Text text, long min, long max) {
    Text number = stripped(text);
    int length = number.length();
    int at = signLength(number);
    int digits = 0;
    long negated = 0;
    for (; at < length && number.byteAt(at) != '.'; at++, digits++) {
      int digit = number.byteAt(at) - '0';
      if (digit < 0 || digit > 9 || negated < Long.MIN_VALUE / 10) {
        return null;
      }
      negated = negated * 10 - digit;
      if (negated > 0) {
        return null;
      }
    }
    for (at++; at < length; at++, digits++) {
      if (!isDigit(number.byteAt(at))) {
        return null;
      }
    }
    if (digits == 0) {
      return null;
    } else if (number.byteAt(0) == '-') {
      return negated < min ? null : negated;
    }
    return negated < -max ? null : -negated;
  }

  public static @Nullable Double parseDouble(Text text) {
    long unscaled = 0;
    int digits = 0;
    int point = -1;
    int at = signLength(text);
    for (; at < text.length() && digits < EXACT_DOUBLE_DIGITS; at++) {
      byte next = text.byteAt(at);
      if (isDigit(next)) {
        unscaled = unscaled * 10 + (next - '0');
        digits++;
      } else if (next == '.' && point < 0) {
        point = digits;
      } else {
        break;
      }
    }
    if (at == text.length() && digits > 0) {
      // Both operands are exact, so the quotient is correctly rounded.
      double value = (double) unscaled / (double) Int128.powerOfTen(point < 0 ? 0 : digits - point);
      return text.byteAt(0) == '-' ? -value : value;
    }
    try {
      return mayBeNumber(text) ? Double.valueOf(text.toString()) : null;
    } catch (NumberFormatException e) {
      return null;
    }
  }

  public static @Nullable Float parseFloat(Text text) {
    try {
      return mayBeNumber(text) ? Float.valueOf(text.toString()) : null;
    } catch (NumberFormatException e) {
      return null;
    }
  }

  /** The number at the scale in which it is written. */
  public static @Nullable BigDecimal parseDecimal(Text text) {
    if (!mayBeNumber(text)) {
      return null;
    }
    try {
      BigDecimal value = new BigDecimal(stripped(text).toString());
      return Math.abs(value.precision() - value.scale()) > MAX_EXPONENT + 1 ? null : value;
    } catch (NumberFormatException e) {
      return null;
    }
  }

  /** False for the empty text, 0, no, off and false; true for all else. */
  public static boolean parseBoolean(Text text) {
    return text.length() > 5
        || switch (text.toString().toLowerCase(Locale.ROOT)) {
          case "", "0", "no", "off", "false" -> false;
          default -> true;
        };
  }

  /** The text without ASCII white space and control characters at either end. */
  static Text stripped(Text text) {
    int from = 0;
    int to = text.length();
    while (from < to && (text.byteAt(from) & 0xff) <= ' ') {
      from++;
    }
    while (from < to && (text.byteAt(to - 1) & 0xff) <= ' ') {
      to--;
    }
    return text.slice(from, to);
  }

  public static boolean isDigit(byte character) {
    return character >= '0' && character <= '9';
  }

  private static int signLength(Text text) {
    return text.length() > 0 && (text.byteAt(0) == '-' || text.byteAt(0) == '+') ? 1 : 0;
  }

  /** Spares most words the cost of an exception. */
  private static boolean mayBeNumber(Text text) {
    return text.length() > 0
        && (text.byteAt(0) <= '9' || text.byteAt(0) == 'N' || text.byteAt(0) == 'I');
  }
}
