package dev.skep.session.resume;

import dev.skep.exec.error.ErrorCode;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Chooses the statements to run again for a run that did not keep its temporary tables: those that
 * wrote a table that was not dropped, or one that such a table was made from.
 */
final class TemporaryRebuild {
  private TemporaryRebuild() {}

  /** Throws if the script's own later commits would give one of them other rows. */
  static Predicate<RecordedStatement> plan(String script, List<RecordedStatement> passed) {
    List<RecordedStatement> writers =
        passed.stream().filter(RecordedStatement::isTemporary).toList();
    Set<String> needed = new HashSet<>();
    for (RecordedStatement each : writers) {
      if (each.effect().operation().equals("DROPTABLE")) {
        needed.removeAll(each.folders());
      } else {
        needed.addAll(each.folders());
      }
    }
    Predicate<RecordedStatement> rebuilds =
        each ->
            each.isTemporary()
                && (each.folders().isEmpty() || !Collections.disjoint(each.folders(), needed));
    for (int known = -1; known != needed.size(); ) {
      known = needed.size();
      for (RecordedStatement each : writers.stream().filter(rebuilds).toList()) {
        needed.addAll(each.folders());
        needed.addAll(each.effect().reads());
      }
    }
    for (int i = 0; i < passed.size(); i++) {
      if (rebuilds.test(passed.get(i))) {
        check(script, passed.get(i), passed.subList(i + 1, passed.size()));
      }
    }
    return rebuilds;
  }

  private static void check(
      String script, RecordedStatement statement, List<RecordedStatement> later) {
    if (statement.isLasting()) {
      throw refusal(script, statement, "it has other effects too");
    }
    for (RecordedStatement each : later) {
      if (each.isLasting()
          && !Collections.disjoint(each.effect().writes(), statement.effect().reads())) {
        throw refusal(script, statement, each.label() + " has changed what it read");
      }
    }
  }

  private static RuntimeException refusal(
      String script, RecordedStatement statement, String reason) {
    return ErrorCode.CANNOT_RESUME.raise(
        script,
        statement.label()
            + " wrote a temporary table, and cannot be repeated because "
            + reason
            + ". Only a run that starts with --resume keeps its temporary tables");
  }
}
