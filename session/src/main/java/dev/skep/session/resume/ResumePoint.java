package dev.skep.session.resume;

import dev.skep.exec.error.ErrorCode;
import dev.skep.semantic.catalog.TableName;
import dev.skep.session.resume.RecordedStatement.State;
import dev.skep.session.resume.ResumeSettings.Undecided;
import dev.skep.tables.warehouse.Settlement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Where an unfinished run goes on.
 *
 * @param passed the statements that are not run again
 * @param interrupted the statement after those, if it had begun to commit
 * @param committedTables those that the interrupted statement has changed already
 */
record ResumePoint(
    List<RecordedStatement> passed,
    @Nullable RecordedStatement interrupted,
    Set<TableName> committedTables) {
  static final ResumePoint START = new ResumePoint(List.of(), null, Set.of());

  /**
   * @param settlements by the names of the marks that were still there
   */
  static ResumePoint of(RunRecord record, Map<String, Settlement> settlements, Undecided choice) {
    List<RecordedStatement> settled = new ArrayList<>();
    RecordedStatement interrupted = null;
    Set<TableName> tables = Set.of();
    for (RecordedStatement statement : record.statements()) {
      Settlement found = settlements.get(statement.mark());
      if (found == null || found.complete()) {
        settled.add(statement);
      } else if (settled.size() < record.statements().size() - 1) {
        settled.add(statement.failed());
      } else if (canBeCompleted(statement, found)) {
        interrupted = statement;
        tables = found.committed();
      } else {
        switch (choice) {
          case SKIP -> settled.add(statement);
          case RERUN -> interrupted = statement;
          case REFUSE ->
              throw ErrorCode.CANNOT_RESUME.raise(record.script(), doubt(statement, found));
        }
      }
    }
    int end = tables.isEmpty() ? end(settled, record.keeps()) : settled.size();
    return new ResumePoint(List.copyOf(settled.subList(0, end)), interrupted, tables);
  }

  private static boolean canBeCompleted(RecordedStatement statement, Settlement found) {
    return found.undecided().isEmpty()
        && found.committed().stream()
            .noneMatch(table -> statement.effect().reads().contains(table.toString()));
  }

  private static String doubt(RecordedStatement statement, Settlement found) {
    String what =
        found.undecided().isEmpty()
            ? " has committed to "
                + names(found.committed())
                + ", which it also reads, but not to its other targets"
            : " was interrupted, and "
                + names(found.undecided())
                + " has changed too much since to tell whether it had committed";
    return statement.label()
        + what
        + ". Look at its tables, and then set "
        + ResumeSettings.UNDECIDED.key()
        + " to skip or rerun";
  }

  static String names(Set<TableName> tables) {
    return tables.stream().map(TableName::toString).sorted().collect(Collectors.joining(", "));
  }

  /**
   * After the last lasting commit, failures are tried again. So are temporary tables made since:
   * nothing rests on them yet, and their statements or sources may be what had to be mended.
   */
  private static int end(List<RecordedStatement> statements, boolean keeps) {
    int end = statements.size();
    Set<String> later = new HashSet<>();
    for (int i = statements.size() - 1; i >= 0 && !statements.get(i).isLasting(); i--) {
      RecordedStatement statement = statements.get(i);
      later.addAll(statement.folders());
      boolean reversible =
          !keeps
              || statements.subList(0, i).stream()
                  .allMatch(earlier -> Collections.disjoint(earlier.folders(), later));
      if (reversible && (statement.isTemporary() || statement.state() == State.FAILED)) {
        end = i;
      }
    }
    return end;
  }
}
