package dev.skep.compiler.explain;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Columns and shared plans draw their ids from counters of the process. Counting anew in each text
 * keeps the numbers short, and the same from run to run.
 */
public final class ColumnNumbers {
  /** String literals are matched too, so that they are passed over. */
  private static final Pattern ID =
      Pattern.compile("'(?:[^'\\\\]++|\\\\.)*+'|(#|\\bShared(?:Scan)? )(\\d+)");

  private final Map<String, Integer> columns = new HashMap<>();
  private final Map<String, Integer> plans = new HashMap<>();

  ColumnNumbers() {}

  public static List<String> renumber(List<String> lines) {
    ColumnNumbers numbers = new ColumnNumbers();
    return lines.stream().map(numbers::renumber).toList();
  }

  String renumber(String line) {
    return ID.matcher(line)
        .replaceAll(
            id -> {
              if (id.group(1) == null) {
                return Matcher.quoteReplacement(id.group());
              }
              Map<String, Integer> numbers = id.group(1).equals("#") ? columns : plans;
              numbers.putIfAbsent(id.group(2), numbers.size() + 1);
              return id.group(1) + numbers.get(id.group(2));
            });
  }
}
