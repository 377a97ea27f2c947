package dev.skep.session.resume;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.semantic.catalog.TableName;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Lays a script over what its last run has passed. Statements that committed must all be there, in
 * their order and with their words. Those that changed nothing may have been edited or removed.
 */
final class Replay {
  private final String script;
  private final ResumePoint point;
  private final List<RecordedStatement> passed;

  /** One past the last that has committed. */
  private final int commitsEnd;

  private int next;

  Replay(String script, ResumePoint point) {
    this.script = script;
    this.point = point;
    this.passed = point.passed();
    int end = passed.size();
    while (end > 0 && !passed.get(end - 1).isCommitted()) {
      end--;
    }
    this.commitsEnd = end;
  }

  String script() {
    return script;
  }

  ResumePoint point() {
    return point;
  }

  boolean hasCommitsLeft() {
    return next < commitsEnd;
  }

  /** How many of the passed statements lie behind. */
  int position() {
    return next;
  }

  /** Goes past the statement, if the last run did. */
  Optional<RecordedStatement> pass(RecordedStatement statement) {
    for (int i = next; i < passed.size(); i++) {
      if (passed.get(i).digest().equals(statement.digest())) {
        next = i + 1;
        return Optional.of(passed.get(i));
      } else if (passed.get(i).isCommitted()) {
        break;
      }
    }
    return Optional.empty();
  }

  /** Whether the statement is the one that has committed in part, or there is no such. */
  boolean canGoOnWith(RecordedStatement statement) {
    RecordedStatement interrupted = point.interrupted();
    return !hasCommitsLeft()
        && (point.committedTables().isEmpty()
            || (interrupted != null && interrupted.digest().equals(statement.digest())));
  }

  boolean awaitsAnything() {
    return hasCommitsLeft() || !point.committedTables().isEmpty();
  }

  /** The error for a script that no longer has the next statement that committed. */
  SkepException edited(String how) {
    Set<TableName> tables = point.committedTables();
    String committed =
        passed.subList(next, passed.size()).stream()
            .filter(RecordedStatement::isCommitted)
            .findFirst()
            .map(each -> each.label() + " has committed")
            .or(
                () ->
                    Optional.ofNullable(point.interrupted())
                        .map(
                            each ->
                                each.label() + " has committed to " + ResumePoint.names(tables)))
            .orElseThrow();
    return ErrorCode.CANNOT_RESUME.raise(
        script,
        committed
            + ", and "
            + how
            + ". Put it back as it was, or run the script from its start without --resume");
  }
}
