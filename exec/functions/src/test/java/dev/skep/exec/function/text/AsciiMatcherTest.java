package dev.skep.exec.function.text;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.error.Warnings;
import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.cast.Conversions;
import dev.skep.exec.function.declare.TextBuffer;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Text;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.Test;

/** Random expressions must find what {@link Pattern} finds, group by group. */
public class AsciiMatcherTest {
  private static final String[] CHARACTERS =
      "a a b b B 1 . \\. \\d \\w \\s \\S \\n [ab] [^a] [a-c&&[^b]] []a] \\p{Lower} ] } \\b \\1"
          .split(" ");
  private static final String[] COUNTS =
      ",,,,,*,+,?,*?,+?,??,*+,++,{2},{0},{1;},{1;2},{0;2}?".split(",");

  private final Random random = new Random(1);

  @Test
  public void agreesWithPattern() {
    int matches = 0;
    for (int i = 0; i < 6_000; i++) {
      String regex = (i % 10 == 0 ? "(?i)" : "") + expression(2);
      Matcher java;
      try {
        java = Pattern.compile(regex).matcher("");
      } catch (PatternSyntaxException e) {
        continue;
      }
      Optional<AsciiMatcher> compiled = RegexParser.compile(regex);
      for (int j = 0; j < 20 && compiled.isPresent(); j++) {
        matches += compare(java, compiled.get(), subject()) ? 1 : 0;
      }
    }
    assertTrue("too few matches: " + matches, matches > 10_000);
  }

  @Test
  public void functionsAgreeWithPattern() {
    TextBuffer out =
        new TextBuffer(
            new CallSite(
                Conversions.cast(PrimitiveType.INT, PrimitiveType.STRING),
                Map.of(),
                Settings.EMPTY,
                new Warnings(false),
                0));
    for (int i = 0; i < 1_500; i++) {
      String regex =
          "(" + pick(CHARACTERS) + pick("", "*", "+") + ")" + pick("", "?") + expression(1);
      Pattern java;
      try {
        java = Pattern.compile(regex);
      } catch (PatternSyntaxException e) {
        continue;
      }
      Regex own = new Regex(Text.of(regex));
      for (int j = 0; j < 12; j++) {
        String subject = subject() + pick("", "", "", "é");
        String replacement = pick("", "é", "<$1>", "$0$1", "\\$", "$10");
        Text text = Text.of(subject);
        String label = regex + " in '" + subject + "'";
        Matcher first = java.matcher(subject);
        assertEquals(
            label,
            first.find() ? first.group(1) : "",
            Objects.toString(own.extract(text, 1), null));
        assertEquals(
            label,
            java.matcher(subject).replaceAll(replacement),
            own.replaceAll(text, Text.of(replacement), out).toString());
        assertEquals(
            label,
            List.of(java.split(subject, 3)),
            own.split(text, 3).stream().map(Text::toString).toList());
      }
    }
  }

  private boolean compare(Matcher java, AsciiMatcher own, String subject) {
    Text text = Text.of("a" + subject + "b").slice(1, subject.length() + 1);
    int from = random.nextInt(4) == 0 ? random.nextInt(subject.length() + 1) : 0;
    String label = java.pattern() + " in '" + subject + "' from " + from;
    boolean found = java.reset(subject).find(from);
    assertEquals(label, found, own.find(text, from));
    for (int group = 0; found && group <= java.groupCount(); group++) {
      assertEquals(label, java.start(group), Math.max(-1, own.start(group)));
      assertEquals(label, java.end(group), Math.max(-1, own.end(group)));
    }
    return found;
  }

  private String expression(int depth) {
    StringBuilder regex = new StringBuilder();
    for (int parts = random.nextInt(5); parts > 0; parts--) {
      int kind = random.nextInt(12);
      if (kind < 3 && depth > 0) {
        regex
            .append(kind == 0 ? "(?:" : "(")
            .append(expression(depth - 1))
            .append(pick(")", ")", ")", ")?", ")?", ")??", ")+"));
      } else if (kind < 5) {
        regex.append(pick("^", "$", "|", "|"));
      } else {
        regex.append(pick(CHARACTERS)).append(pick(COUNTS).replace(';', ','));
      }
    }
    return regex.toString();
  }

  private String subject() {
    return Stream.generate(() -> pick("a", "a", "b", "b", "B", "1", ".", " ", "]", "\n", "\r"))
        .limit(random.nextInt(9))
        .collect(Collectors.joining());
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
