package dev.skep.semantic.ddl.clause;

import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The two kinds of pattern by which Hive's statements choose names. */
public final class NamePatterns {
  private NamePatterns() {}

  /** SQL's LIKE: % is any text, _ any character, and a backslash makes either plain. */
  public static Predicate<String> like(String pattern) {
    StringBuilder regex = new StringBuilder();
    for (int i = 0; i < pattern.length(); i++) {
      char c = pattern.charAt(i);
      if (c == '\\' && i + 1 < pattern.length()) {
        regex.append(Pattern.quote(String.valueOf(pattern.charAt(++i))));
      } else {
        regex.append(c == '%' ? ".*" : c == '_' ? "." : Pattern.quote(String.valueOf(c)));
      }
    }
    return Pattern.compile(regex.toString(), Pattern.DOTALL).asMatchPredicate();
  }

  /** The older kind: * is any text, and | parts alternatives. */
  public static Predicate<String> stars(String pattern) {
    String regex = Pattern.quote(pattern).replace("*", "\\E.*\\Q").replace("|", "\\E|\\Q");
    return Pattern.compile(regex).asMatchPredicate();
  }
}
