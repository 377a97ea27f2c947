package dev.skep.server.state;

import dev.skep.exec.error.SkepException;
import dev.skep.session.script.ScriptReader;
import dev.skep.session.script.ScriptStatement;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tells from its words whether a statement will have rows. A handle must say so, even while the
 * statement waits in the queue, and Python's clients never ask again.
 */
final class ResultForecast {
  /** Quoted text and comments, which are passed over, or else a word. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"|`[^`]*+`|/\\*.*?\\*/|([\\w$]++)");

  private static final Pattern SET_SQL =
      Pattern.compile("(?i)\\s+(role|autocommit|time\\s+zone)\\s");

  private ResultForecast() {}

  /** Of the script's last statement. */
  static boolean hasRows(String script) {
    String last = "";
    try {
      ScriptReader reader = ScriptReader.of("sql", script);
      for (ScriptStatement next = reader.next(); next != null; next = reader.next()) {
        last = next.code();
      }
    } catch (SkepException e) {
      return false;
    }
    Matcher tokens = TOKEN.matcher(last);
    return switch (nextWord(tokens)) {
      case "select", "values", "show", "describe", "desc", "explain", "list", "dfs" -> true;
      case "with", "from" -> !writes(tokens);
      case "set" ->
          last.indexOf('=') < 0 && !SET_SQL.matcher(last.substring(tokens.end())).lookingAt();
      // A variable may hold anything, and an empty result does less harm than a lost one.
      case "$" -> true;
      default -> false;
    };
  }

  /** These words are reserved, and so are no names. */
  private static boolean writes(Matcher tokens) {
    for (String word = nextWord(tokens); !word.isEmpty(); word = nextWord(tokens)) {
      if (word.matches("insert|update|delete|merge")) {
        return true;
      }
    }
    return false;
  }

  private static String nextWord(Matcher tokens) {
    while (tokens.find()) {
      if (tokens.group(1) != null) {
        return tokens.group(1).toLowerCase(Locale.ROOT);
      }
    }
    return "";
  }
}
