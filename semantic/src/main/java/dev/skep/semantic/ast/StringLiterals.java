package dev.skep.semantic.ast;

import dev.skep.exec.error.ErrorCode;
import java.nio.charset.Charset;
import java.util.HexFormat;

/** Hive's escapes in string literals. */
final class StringLiterals {
  private StringLiterals() {}

  /** The value of one or more quoted parts that touch. */
  static String unescape(String literal) {
    StringBuilder value = new StringBuilder(literal.length());
    char quote = 0;
    int at = 0;
    while (at < literal.length()) {
      char c = literal.charAt(at++);
      if (quote == 0) {
        quote = c;
      } else if (c == quote) {
        quote = 0;
      } else if (c == '\\') {
        at = appendEscape(literal, at, value);
      } else {
        value.append(c);
      }
    }
    return value.toString();
  }

  /** Appends the escape that follows a backslash and returns the offset after it. */
  private static int appendEscape(String literal, int at, StringBuilder value) {
    char c = literal.charAt(at);
    if (c == 'u' && hasDigits(literal, at + 1, 4, 16)) {
      value.append((char) Integer.parseInt(literal, at + 1, at + 5, 16));
      return at + 5;
    }
    if (c <= '1' && hasDigits(literal, at, 3, 8)) {
      value.append((char) Integer.parseInt(literal, at, at + 3, 8));
      return at + 3;
    }
    switch (c) {
      case '0' -> value.append('\0');
      case 'b' -> value.append('\b');
      case 'n' -> value.append('\n');
      case 'r' -> value.append('\r');
      case 't' -> value.append('\t');
      case 'Z' -> value.append((char) 26);
      // These keep their backslash for LIKE.
      case '%', '_' -> value.append('\\').append(c);
      default -> value.append(c);
    }
    return at + 1;
  }

  private static boolean hasDigits(String text, int from, int count, int radix) {
    return from + count <= text.length()
        && text.substring(from, from + count).chars().allMatch(c -> Character.digit(c, radix) >= 0);
  }

  /** _UTF-8 0xE982B5 */
  static String decode(String literal) {
    String[] parts = literal.substring(1).split("\\s+", -1);
    try {
      return new String(HexFormat.of().parseHex(parts[1].substring(2)), Charset.forName(parts[0]));
    } catch (IllegalArgumentException e) {
      throw ErrorCode.TYPE_MISMATCH.raise(literal + " is not a valid string").causedBy(e);
    }
  }
}
