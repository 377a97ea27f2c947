package dev.skep.session.script;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Position;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.SourceText;
import java.util.List;
import java.util.Map;
import org.junit.Test;

public class ExpansionTest {
  private static final Map<String, String> VARIABLES =
      Map.of(
          "lines", "a,\nb,\nc",
          "empty", "",
          "which", "lines",
          "self", "${self}",
          "twice", "${twice}${twice}");

  private static Expansion expand(String script) {
    return new Expansion(ScriptReader.of("t", script).next(), VARIABLES::get, 40);
  }

  private static String blame(String script, String word) {
    Expansion expansion = expand(script);
    SourceText text = expansion.source();
    Position at = text.at(text.text().indexOf(word), word.length());
    Position traced = expansion.traceBack(ErrorCode.SYNTAX.at(at, "")).position();
    return traced
        + " "
        + traced.source().text().substring(traced.offset(), traced.offset() + traced.length());
  }

  @Test
  public void namesMayBeVariablesAndUndefinedOnesStay() {
    assertEquals("a,\nb,\nc ${nope}", expand("${${which}} ${nope}").source().text());
  }

  @Test
  public void errorsPointIntoTheTextAsWritten() {
    assertEquals("t:2:20 oops", blame("\nx ${lines} ${empty}oops", "oops"));
    assertEquals("t:1:3 ${${which}}", blame("x ${${which}} y", "b"));
  }

  @Test
  public void endlessVariablesAreRefused() {
    for (String script : List.of("${self}", "${twice}")) {
      assertEquals(
          ErrorCode.LIMIT_EXCEEDED, assertThrows(SkepException.class, () -> expand(script)).code());
    }
  }
}
