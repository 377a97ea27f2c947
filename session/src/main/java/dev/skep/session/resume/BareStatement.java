package dev.skep.session.resume;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A statement without its layout, and what its first words say of it. A statement that is skipped
 * cannot be analyzed instead: its tables may be long gone.
 *
 * @param text with one space for each run of spaces and comments outside quotes
 */
record BareStatement(String text) {
  private static final Pattern USE = Pattern.compile("(?i)use(?: (\\w+)| ?`([^`]+)`)");
  private static final Pattern OF_SESSION =
      Pattern.compile("(?i)(?:(?:create|drop) temporary (?:function|macro)|reload|set)\\b");
  private static final Pattern READS =
      Pattern.compile("(?i)[( ]*(?:select|values|show|desc|describe|explain)\\b");
  private static final Pattern MAY_READ = Pattern.compile("(?i)[( ]*(?:with|from)\\b");
  private static final Pattern WRITES = Pattern.compile("(?i)\\b(?:insert|update|delete|merge)\\b");
  private static final Pattern CLOCK =
      Pattern.compile("(?i)\\b(?:current_date\\b|current_timestamp\\b|unix_timestamp ?\\( ?\\))");

  /**
   * @param code which has no line comments left
   * @param sql whether it may have block comments, which in a command are paths with stars
   */
  static BareStatement of(String code, boolean sql) {
    StringBuilder text = new StringBuilder(code.length());
    int at = 0;
    while (at < code.length()) {
      char c = code.charAt(at);
      int next = at + 1;
      boolean comment = sql && code.startsWith("/*", at) && !code.startsWith("/*+", at);
      if (comment) {
        int end = code.indexOf("*/", at + 2);
        next = end < 0 ? code.length() : end + 2;
      } else if (isQuote(c)) {
        next = endOfQuote(code, at);
      }
      if (!comment && !Character.isWhitespace(c)) {
        text.append(code, at, next);
      } else if (!text.isEmpty() && text.charAt(text.length() - 1) != ' ') {
        text.append(' ');
      }
      at = next;
    }
    return new BareStatement(text.toString().stripTrailing());
  }

  Optional<String> usedDatabase() {
    Matcher use = USE.matcher(text);
    return use.matches()
        ? Optional.of(use.group(use.group(1) == null ? 2 : 1).toLowerCase(Locale.ROOT))
        : Optional.empty();
  }

  boolean changesOnlySession() {
    return OF_SESSION.matcher(text).lookingAt();
  }

  boolean surelyOnlyReads() {
    return READS.matcher(text).lookingAt()
        || (MAY_READ.matcher(text).lookingAt() && !WRITES.matcher(unquoted()).find());
  }

  boolean readsClock() {
    return CLOCK.matcher(text).find();
  }

  String start(int length) {
    return text.codePointCount(0, text.length()) <= length
        ? text
        : text.substring(0, text.offsetByCodePoints(0, length)) + "...";
  }

  private String unquoted() {
    StringBuilder rest = new StringBuilder();
    int at = 0;
    while (at < text.length()) {
      char c = text.charAt(at);
      rest.append(isQuote(c) ? ' ' : c);
      at = isQuote(c) ? endOfQuote(text, at) : at + 1;
    }
    return rest.toString();
  }

  private static boolean isQuote(char c) {
    return c == '\'' || c == '"' || c == '`';
  }

  private static int endOfQuote(String code, int start) {
    char quote = code.charAt(start);
    int at = start + 1;
    while (at < code.length() && code.charAt(at) != quote) {
      at += code.charAt(at) == '\\' && quote != '`' ? 2 : 1;
    }
    return Math.min(at + 1, code.length());
  }
}
