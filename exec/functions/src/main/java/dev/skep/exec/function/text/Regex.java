package dev.skep.exec.function.text;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.function.declare.TextBuffer;
import dev.skep.exec.value.Characters;
import dev.skep.exec.value.InterruptibleString;
import dev.skep.exec.value.NumberText;
import dev.skep.exec.value.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * A Java regular expression. Plain text is searched for in the bytes, and so is ASCII wherever
 * {@link RegexParser} knows the expression; the rest goes through {@link Matcher}.
 */
final class Regex {
  private static final Pattern PLAIN =
      Pattern.compile("(?:[^\\\\^$.|?*+()\\[\\]{}]|\\\\\\p{Punct})++");

  /** A pattern that changes from row to row is not worth compiling twice. */
  private static final int USES_BEFORE_COMPILING = 8;

  private final Matcher matcher;
  private final int safeLength;
  private final @Nullable Text plain;
  private @Nullable AsciiMatcher ascii;
  private int uses;
  private int matchEnd;

  Regex(Text source) {
    String regex = source.toString();
    try {
      matcher = Pattern.compile(regex).matcher("");
    } catch (PatternSyntaxException e) {
      throw ErrorCode.INVALID_VALUE
          .raise("invalid regular expression '" + regex + "': " + e.getDescription())
          .causedBy(e);
    }
    plain = PLAIN.matcher(regex).matches() ? Text.of(regex.replaceAll("\\\\(.)", "$1")) : null;
    safeLength = InterruptibleString.safeLength(regex);
  }

  private Matcher matcher(Text text) {
    return matcher.reset(InterruptibleString.of(text, safeLength));
  }

  /** A group of the first match: empty if nothing matches, and null if the group took no part. */
  @Nullable Text extract(Text text, int group) {
    boolean inBytes = searchesBytes(text);
    int at = inBytes ? find(text, 0) : matcher(text).find() ? 0 : -1;
    if (at < 0) {
      return Text.EMPTY;
    } else if (group < 0 || group > matcher.groupCount()) {
      throw ErrorCode.INVALID_VALUE.raise("'" + matcher.pattern() + "' has no group " + group);
    } else if (inBytes) {
      return group(text, at, group);
    }
    String found = matcher.group(group);
    return found == null ? null : Text.of(found);
  }

  boolean occursIn(Text text) {
    return searchesBytes(text) ? find(text, 0) >= 0 : matcher(text).find();
  }

  Text replaceAll(Text text, Text replacement, TextBuffer out) {
    if (!searchesBytes(text) || !isSimple(replacement)) {
      return Text.of(matcher(text).replaceAll(replacement.toString()));
    }
    int at = find(text, 0);
    if (at < 0) {
      return text;
    }
    out.clear();
    int from = 0;
    for (; at >= 0; at = find(text, matchEnd == at ? at + 1 : from)) {
      out.append(text, from, at);
      for (int i = 0; i < replacement.length(); i++) {
        byte unit = replacement.byteAt(i);
        if (unit == '$') {
          out.append(
              Objects.requireNonNullElse(
                  group(text, at, replacement.byteAt(++i) - '0'), Text.EMPTY));
        } else {
          out.append(unit == '\\' ? replacement.byteAt(++i) : unit);
        }
      }
      from = matchEnd;
    }
    return out.append(text, from, text.length()).text();
  }

  /** At most {@code limit} parts, the empty ones included. */
  List<Text> split(Text text, int limit) {
    if (!searchesBytes(text) || (ascii != null && ascii.mayMatchEmpty())) {
      List<Text> parts = new ArrayList<>();
      for (String part : matcher.pattern().split(InterruptibleString.of(text, safeLength), limit)) {
        parts.add(Text.of(part));
      }
      return parts;
    }
    Slices parts = new Slices(text);
    int from = 0;
    for (int at; parts.size() + 1 < limit && (at = find(text, from)) >= 0; from = matchEnd) {
      parts.append(from, at);
    }
    parts.append(from, text.length());
    return parts;
  }

  private boolean searchesBytes(Text text) {
    if (uses <= USES_BEFORE_COMPILING && plain == null && uses++ == USES_BEFORE_COMPILING) {
      ascii = RegexParser.compile(matcher.pattern().pattern()).orElse(null);
    }
    return plain != null || (ascii != null && Characters.isAscii(text));
  }

  /** The index of the next match, or -1; also sets {@link #matchEnd}. */
  private int find(Text text, int from) {
    if (ascii == null) {
      Text sought = Objects.requireNonNull(plain);
      int at = TextSearch.indexOf(text, sought, from);
      matchEnd = at + sought.length();
      return at;
    } else if (!ascii.find(text, from)) {
      return -1;
    }
    matchEnd = ascii.end(0);
    return ascii.start(0);
  }

  /** A group of the match that was found last, at an index. */
  private @Nullable Text group(Text text, int at, int group) {
    if (ascii == null) {
      return text.slice(at, matchEnd);
    }
    return ascii.start(group) < 0 ? null : text.slice(ascii.start(group), ascii.end(group));
  }

  /** Whether each $ names a group by one digit, and each backslash has something to escape. */
  private boolean isSimple(Text replacement) {
    for (int i = 0; i < replacement.length(); i++) {
      byte unit = replacement.byteAt(i);
      if (unit == '$' || unit == '\\') {
        if (++i == replacement.length() || (unit == '$' && !namesGroup(replacement, i))) {
          return false;
        }
      }
    }
    return true;
  }

  private boolean namesGroup(Text replacement, int index) {
    int group = replacement.byteAt(index) - '0';
    return group >= 0
        && group <= Math.min(9, matcher.groupCount())
        && (index + 1 == replacement.length()
            || !NumberText.isDigit(replacement.byteAt(index + 1)));
  }
}
