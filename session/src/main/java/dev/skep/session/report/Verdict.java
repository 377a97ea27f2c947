package dev.skep.session.report;

import dev.skep.session.Outcome;
import java.util.Locale;

/** What became of a statement, from the least to the most worth a look. */
enum Verdict {
  SKIPPED("skipped"),
  OK("ok"),
  WARNED("warnings"),
  FAILED("failed");

  private final String word;

  Verdict(String word) {
    this.word = word;
  }

  static Verdict of(Outcome outcome) {
    if (outcome.failure() != null) {
      return FAILED;
    } else if (outcome.skipped() != null) {
      return SKIPPED;
    }
    return outcome.warnings().isEmpty() ? OK : WARNED;
  }

  String style() {
    return name().toLowerCase(Locale.ROOT);
  }

  Html render() {
    return Html.of("<span class=\"%s\">%s</span>", style(), word);
  }
}
