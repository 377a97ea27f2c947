package dev.skep.exec.function.text;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.Cost;
import dev.skep.exec.function.declare.Compiled;
import dev.skep.exec.function.declare.Scalar;
import dev.skep.exec.function.declare.TextBuffer;
import dev.skep.exec.value.Text;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** LIKE, and the functions that take a regular expression. */
public final class Patterns {
  private static final Text COMMA = Text.of(",");
  private static final Text COLON = Text.of(":");

  private Patterns() {}

  /** The second argument as a LIKE pattern. */
  public static final class Like extends Compiled<LikePattern> {
    public Like(CallSite site) {
      super(site, 1, LikePattern::new);
    }
  }

  /** The second argument as a regular expression. */
  public static final class SecondRegex extends Compiled<Regex> {
    public SecondRegex(CallSite site) {
      super(site, 1, Regex::new);
    }
  }

  /** The third argument as a regular expression. */
  public static final class ThirdRegex extends Compiled<Regex> {
    public ThirdRegex(CallSite site) {
      super(site, 2, Regex::new);
    }
  }

  @Scalar(
      name = "like",
      doc = "Whether a matches b, in which _ is any character and % any run of them.",
      example = "'abc' LIKE 'a_%' = true",
      canFail = false,
      selectivity = 0.1)
  public static boolean like(Like like, Text a, Text pattern) {
    return like.of(pattern).matches(a);
  }

  @Scalar(
      name = {"rlike", "regexp"},
      doc = "Whether a part of a matches the Java regular expression b; false if b is empty.",
      example = "'abc' RLIKE '^a.c$' = true",
      cost = Cost.HIGH,
      selectivity = 0.1)
  public static boolean matches(SecondRegex regex, Text a, Text pattern) {
    return pattern.length() > 0 && regex.of(pattern).occursIn(a);
  }

  @Scalar(
      name = "regexp_replace",
      doc = "Replaces each match of b with c, in which $1 is the first group.",
      example = "regexp_replace('100-200', '([0-9])00', '$1') = 1-2",
      cost = Cost.HIGH)
  public static Text replace(
      SecondRegex regex, TextBuffer out, Text a, Text pattern, Text replacement) {
    try {
      return regex.of(pattern).replaceAll(a, replacement, out);
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw ErrorCode.INVALID_VALUE
          .raise("invalid replacement '" + replacement + "': " + e.getMessage())
          .causedBy(e);
    }
  }

  @Scalar(
      name = "regexp_extract",
      doc = "Group c, or else 1, of the first match of b; empty if nothing matches.",
      example = "regexp_extract('100-200', '([0-9]+)-([0-9]+)', 2) = 200",
      cost = Cost.HIGH)
  public static @Nullable Text extract(SecondRegex regex, Text a, Text pattern, int group) {
    return regex.of(pattern).extract(a, group);
  }

  public static @Nullable Text extract(SecondRegex regex, Text a, Text pattern) {
    return extract(regex, a, pattern, 1);
  }

  @Scalar(
      name = "split",
      doc = "The parts of a between the matches of b.",
      example = "split('a1b22c', '[0-9]+') = [\"a\",\"b\",\"c\"]")
  public static List<Text> split(SecondRegex regex, Text a, Text pattern) {
    return regex.of(pattern).split(a, Integer.MAX_VALUE);
  }

  @Scalar(
      name = "str_to_map",
      doc = "Splits a into entries at b, or commas, and each into key and value at c, or a colon.",
      example = "str_to_map('a:1,b') = {\"a\":\"1\",\"b\":null}",
      cost = Cost.HIGH)
  public static Map<Text, @Nullable Text> toMap(
      SecondRegex entries,
      ThirdRegex keys,
      @Nullable Text a,
      @Nullable Text betweenEntries,
      @Nullable Text afterKey) {
    Map<Text, @Nullable Text> map = new LinkedHashMap<>();
    if (a == null) {
      return map;
    }
    List<Text> parts =
        entries.of(Objects.requireNonNullElse(betweenEntries, COMMA)).split(a, Integer.MAX_VALUE);
    int count = parts.size();
    while (a.length() > 0 && count > 0 && parts.get(count - 1).length() == 0) {
      count--;
    }
    for (Text part : parts.subList(0, count)) {
      List<Text> pair = keys.of(Objects.requireNonNullElse(afterKey, COLON)).split(part, 2);
      map.put(pair.get(0), pair.size() < 2 ? null : pair.get(1));
    }
    return map;
  }

  public static Map<Text, @Nullable Text> toMap(
      SecondRegex entries, ThirdRegex keys, @Nullable Text a, @Nullable Text betweenEntries) {
    return toMap(entries, keys, a, betweenEntries, null);
  }

  public static Map<Text, @Nullable Text> toMap(
      SecondRegex entries, ThirdRegex keys, @Nullable Text a) {
    return toMap(entries, keys, a, null, null);
  }
}
