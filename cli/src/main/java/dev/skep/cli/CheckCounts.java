package dev.skep.cli;

import dev.skep.session.Outcome;
import java.util.function.Consumer;

/** Counts what a check finds, for its last line. */
final class CheckCounts implements Consumer<Outcome> {
  private int statements;
  private int errors;
  private int warnings;
  private int unchecked;

  @Override
  public synchronized void accept(Outcome outcome) {
    statements++;
    errors += outcome.failure() == null ? 0 : 1;
    warnings += outcome.warnings().size();
    unchecked += outcome.skipped() == null ? 0 : 1;
  }

  /** A silent check that has found nothing stays silent. */
  synchronized void tell(Console console, Streams streams) {
    if (errors == 0) {
      console.note("The check found no errors.");
    }
    String counts =
        "Checked %s: %s, %s%s."
            .formatted(
                count(statements, "statement"),
                count(errors, "error"),
                count(warnings, "warning"),
                unchecked == 0 ? "" : ", " + unchecked + " skipped for depending on a failed one");
    if (errors + warnings == 0) {
      console.note(counts);
    } else {
      streams.err().println(counts);
    }
  }

  private static String count(int number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
