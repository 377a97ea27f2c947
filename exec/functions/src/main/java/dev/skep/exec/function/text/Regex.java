package dev.skep.exec.function.text;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.function.declare.TextBuffer;
import dev.skep.exec.value.Characters;
import dev.skep.exec.value.InterruptibleString;
import dev.skep.exec.value.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * A Java regular expression. The commonest ones, plain text and a single character class, are
 * searched for in the bytes; the rest go through {@link Matcher}.
 */
final class Regex {
  private static final Pattern PLAIN =
      Pattern.compile("(?:[^\\\\^$.|?*+()\\[\\]{}]|\\\\\\p{Punct})++");
  private static final Pattern ONE_CLASS =
      Pattern.compile(
          "(\\[\\^?+(?:[^\\[\\]\\\\]|\\\\[^Q])++]|\\\\[dDsSwWt]|[^\\\\^$|?*+()\\[\\]{}])\\+?");

  private final Matcher matcher;
  private final @Nullable Text plain;
  private final boolean @Nullable [] members;
  private final boolean repeats;
  private final int safeLength;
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
    repeats = regex.endsWith("+");
    members = plain == null && ONE_CLASS.matcher(regex).matches() ? asciiMembers() : null;
  }

  private boolean[] asciiMembers() {
    boolean[] table = new boolean[128];
    for (int unit = 0; unit < table.length; unit++) {
      table[unit] = matcher.reset(Character.toString(unit)).matches();
    }
    return table;
  }

  Matcher matcher(Text text) {
    return matcher.reset(InterruptibleString.of(text, safeLength));
  }

  boolean occursIn(Text text) {
    return searchesBytes(text) ? find(text, 0) >= 0 : matcher(text).find();
  }

  Text replaceAll(Text text, Text replacement, TextBuffer out) {
    if (!searchesBytes(text) || refersToGroups(replacement)) {
      return Text.of(matcher(text).replaceAll(replacement.toString()));
    }
    int at = find(text, 0);
    if (at < 0) {
      return text;
    }
    out.clear();
    int from = 0;
    for (; at >= 0; at = find(text, from)) {
      out.append(text, from, at).append(replacement);
      from = matchEnd;
    }
    return out.append(text, from, text.length()).text();
  }

  /** At most {@code limit} parts, the empty ones included. */
  List<Text> split(Text text, int limit) {
    if (!searchesBytes(text)) {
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
    return plain != null || (members != null && Characters.isAscii(text));
  }

  /** The index of the next match, or -1; also sets {@link #matchEnd}. */
  private int find(Text text, int from) {
    if (plain != null) {
      int at = TextSearch.indexOf(text, plain, from);
      matchEnd = at + plain.length();
      return at;
    }
    boolean[] table = Objects.requireNonNull(members);
    for (int at = from; at < text.length(); at++) {
      if (table[text.byteAt(at)]) {
        matchEnd = at + 1;
        while (repeats && matchEnd < text.length() && table[text.byteAt(matchEnd)]) {
          matchEnd++;
        }
        return at;
      }
    }
    return -1;
  }

  private static boolean refersToGroups(Text replacement) {
    for (int i = 0; i < replacement.length(); i++) {
      if (replacement.byteAt(i) == '$' || replacement.byteAt(i) == '\\') {
        return true;
      }
    }
    return false;
  }
}
