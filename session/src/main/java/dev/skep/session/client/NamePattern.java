package dev.skep.session.client;

import java.util.Locale;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One of JDBC's patterns, in any case: {@code %} is any text, {@code _} any character, and a
 * backslash takes the next character as it is. Hive's clients also write {@code *} and {@code .*}
 * for any text.
 */
final class NamePattern implements Predicate<String> {
  private static final int ANY_TEXT = -1;
  private static final int ANY_CHARACTER = -2;

  private final int[] symbols;
  private int length;

  /** Null matches every name. */
  NamePattern(@Nullable String pattern) {
    String text = pattern == null ? "%" : pattern.toLowerCase(Locale.ROOT).replace(".*", "*");
    symbols = new int[text.length()];
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      symbols[length++] =
          switch (next) {
            case '%', '*' -> ANY_TEXT;
            case '_' -> ANY_CHARACTER;
            case '\\' -> i + 1 < text.length() ? text.charAt(++i) : next;
            default -> next;
          };
    }
  }

  /** Goes back only to the latest {@code %}, where a regular expression could take for ever. */
  @Override
  public boolean test(String name) {
    String text = name.toLowerCase(Locale.ROOT);
    int symbol = 0;
    int retrySymbol = -1;
    int retryAt = 0;
    for (int at = 0; at < text.length(); ) {
      if (symbol < length && symbols[symbol] == ANY_TEXT) {
        retrySymbol = ++symbol;
        retryAt = at;
      } else if (symbol < length
          && (symbols[symbol] == ANY_CHARACTER || symbols[symbol] == text.charAt(at))) {
        symbol++;
        at++;
      } else if (retrySymbol >= 0) {
        symbol = retrySymbol;
        at = ++retryAt;
      } else {
        return false;
      }
    }
    while (symbol < length && symbols[symbol] == ANY_TEXT) {
      symbol++;
    }
    return symbol == length;
  }
}
