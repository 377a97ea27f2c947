package dev.skep.session.client;

import dev.skep.exec.error.SkepException;
import dev.skep.session.script.ScriptReader;
import java.util.regex.Pattern;

/**
 * Tells whether the statement under way is the script's last, whose rows may go out at once. Where
 * that is not sure, its rows are kept until the script ends or goes on.
 */
final class LastStatement {
  private static final Pattern SOURCE = Pattern.compile("(?i)\\s*source\\s");

  private long left;
  private boolean sourced;

  LastStatement(String script) {
    ScriptReader reader = ScriptReader.of("sql", script);
    try {
      while (reader.next() != null) {
        left++;
      }
    } catch (SkepException e) {
      // The run fails at the same place, which is thus the last.
      left++;
    }
  }

  void starting(String statement) {
    left--;
    sourced |= SOURCE.matcher(statement).lookingAt();
  }

  boolean isReached() {
    return left == 0 && !sourced;
  }
}
