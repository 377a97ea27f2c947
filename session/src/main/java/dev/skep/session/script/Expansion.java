package dev.skep.session.script;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Position;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.SourceText;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A statement with its variables filled in. Substitution is textual and goes in rounds, so a value
 * may hold variables and a name may be made of them. An undefined variable stays as written.
 */
public final class Expansion {
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{([^}$ ]+)}");

  /** The characters from {@code start} to {@code end} gave way to {@code length} others. */
  private record Replacement(int start, int end, int length) {}

  private final SourceText written;
  private final SourceText expanded;
  private final Deque<List<Replacement>> latestRoundFirst = new ArrayDeque<>();

  public Expansion(
      ScriptStatement statement, Function<String, @Nullable String> variables, long maxDepth) {
    written = statement.source();
    String text = statement.code();
    while (true) {
      List<Replacement> round = new ArrayList<>();
      text = replaceAll(text, variables, round);
      if (round.isEmpty()) {
        break;
      }
      latestRoundFirst.push(round);
      if (latestRoundFirst.size() > maxDepth) {
        throw ErrorCode.LIMIT_EXCEEDED.at(
            statement.position(),
            "the depth of variables within variables",
            maxDepth + "; does one refer to itself?");
      }
    }
    expanded = new SourceText(written.origin(), text, written.firstLine(), written.firstColumn());
  }

  /** Each {@code ${name}} in a text. */
  public static List<String> variablesIn(String text) {
    return VARIABLE.matcher(text).results().map(MatchResult::group).toList();
  }

  /** The text for the parser. */
  public SourceText source() {
    return expanded;
  }

  /** Moves an error in the expanded text to the place that the user wrote. */
  public SkepException traceBack(SkepException error) {
    Position position = error.position();
    if (position == null || position.source() != expanded) {
      return error;
    }
    int start = writtenOffset(position.offset(), false);
    int end = writtenOffset(position.offset() + position.length(), true);
    return error.movedTo(written.at(start, end - start));
  }

  private String replaceAll(
      String text, Function<String, @Nullable String> variables, List<Replacement> round) {
    if (!text.contains("${")) {
      return text;
    }
    StringBuilder result = new StringBuilder();
    int copied = 0;
    for (Matcher match = VARIABLE.matcher(text); match.find(); ) {
      String value = variables.apply(match.group(1));
      if (value != null) {
        result.append(text, copied, match.start()).append(value);
        copied = match.end();
        round.add(new Replacement(match.start(), match.end(), value.length()));
      }
      if (result.length() > ScriptReader.MAX_LENGTH) {
        throw ErrorCode.LIMIT_EXCEEDED.at(
            written.at(0, 1),
            "the statement's length with its variables",
            ScriptReader.MAX_LENGTH + " characters");
      }
    }
    return result.append(text, copied, text.length()).toString();
  }

  private int writtenOffset(int expandedOffset, boolean isEnd) {
    int offset = expandedOffset;
    for (List<Replacement> round : latestRoundFirst) {
      offset = offsetBefore(round, offset, isEnd);
    }
    return offset;
  }

  /** An offset inside a value becomes the start, or the end, of its variable. */
  private static int offsetBefore(List<Replacement> round, int offset, boolean isEnd) {
    int growth = 0;
    for (Replacement replacement : round) {
      int start = replacement.start() + growth;
      if (offset < start || (isEnd && offset == start)) {
        break;
      }
      if (offset < start + replacement.length()) {
        return isEnd ? replacement.end() : replacement.start();
      }
      growth += replacement.length() - (replacement.end() - replacement.start());
    }
    return offset - growth;
  }
}
