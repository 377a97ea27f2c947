package dev.skep.exec.function.text;

import dev.skep.exec.value.Characters;
import dev.skep.exec.value.Text;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;

/** A LIKE pattern, as the runs between its percent signs. */
final class LikePattern {
  /** Stands for an underscore, and never occurs in UTF-8. */
  private static final byte ANY_CHARACTER = (byte) 0xff;

  private record Run(Text text, boolean literal, int characters) {}

  private final Run[] runs;

  LikePattern(Text pattern) {
    List<Run> found = new ArrayList<>();
    ByteArrayOutputStream run = new ByteArrayOutputStream();
    for (int i = 0; i < pattern.length(); i++) {
      byte next = pattern.byteAt(i);
      if (next == '\\' && i + 1 < pattern.length() && "%_".indexOf(pattern.byteAt(i + 1)) >= 0) {
        run.write(pattern.byteAt(++i));
      } else if (next == '%') {
        found.add(take(run));
      } else {
        run.write(next == '_' ? ANY_CHARACTER : next);
      }
    }
    found.add(take(run));
    runs = found.toArray(Run[]::new);
  }

  private static Run take(ByteArrayOutputStream bytes) {
    Text text = Text.of(bytes.toByteArray());
    bytes.reset();
    boolean literal = TextSearch.indexOf(text, Text.of(new byte[] {ANY_CHARACTER}), 0) < 0;
    return new Run(text, literal, Characters.count(text));
  }

  /** The earliest place for each run is the best, so nothing is tried twice. */
  boolean matches(Text text) {
    int at = endOfMatchAt(runs[0], text, 0);
    if (runs.length == 1) {
      return at == text.length();
    }
    for (int i = 1; i < runs.length - 1 && at >= 0; i++) {
      at = endOfFirstMatch(runs[i], text, at);
    }
    if (at < 0) {
      return false;
    }
    Run last = runs[runs.length - 1];
    int tail =
        last.literal
            ? text.length() - last.text.length()
            : Characters.advance(text, 0, Characters.count(text) - last.characters);
    return tail >= at && endOfMatchAt(last, text, tail) == text.length();
  }

  private static int endOfFirstMatch(Run run, Text text, int from) {
    if (run.literal) {
      int index = TextSearch.indexOf(text, run.text, from);
      return index < 0 ? -1 : index + run.text.length();
    }
    int end = -1;
    for (int at = from; end < 0 && at < text.length(); at = Characters.advance(text, at, 1)) {
      end = endOfMatchAt(run, text, at);
    }
    return end;
  }

  /** The index after the run if it occurs at {@code from}, and else -1. */
  private static int endOfMatchAt(Run run, Text text, int from) {
    if (run.literal) {
      return run.characters == 0 || TextSearch.occursAt(text, run.text, from)
          ? from + run.text.length()
          : -1;
    }
    int at = from;
    for (int i = 0; i < run.text.length(); i++) {
      byte expected = run.text.byteAt(i);
      if (at == text.length() || (expected != ANY_CHARACTER && expected != text.byteAt(at))) {
        return -1;
      }
      at = expected == ANY_CHARACTER ? Characters.advance(text, at, 1) : at + 1;
    }
    return at;
  }
}
