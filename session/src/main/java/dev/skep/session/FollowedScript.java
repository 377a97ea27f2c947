package dev.skep.session;

import dev.skep.exec.setting.Settings;
import dev.skep.session.resume.ReachedStatement;
import dev.skep.session.resume.ReachedStatement.Kind;
import dev.skep.session.resume.ResumedSession;
import dev.skep.tables.warehouse.Warehouse;
import java.util.Objects;

/** A session, in the terms of the progress that follows its script. */
record FollowedScript(SqlDriver driver, Lifecycle lifecycle) implements ResumedSession {
  static ReachedStatement reached(
      ExpandedStatement statement, String database, StatementExecutor executor) {
    Kind kind;
    if (statement.is(CommandLine.Kind.DFS) || statement.is(CommandLine.Kind.SHELL)) {
      kind =
          executor.mayChangeFiles(Objects.requireNonNull(statement.command()))
              ? Kind.EXTERNAL
              : Kind.HARMLESS;
    } else {
      kind = statement.command() == null ? Kind.SQL : Kind.SESSION;
    }
    return new ReachedStatement(
        statement.written(), statement.text().text(), kind, statement.settings(), database);
  }

  @Override
  public Warehouse warehouse(Settings settings) {
    return driver.warehouse(settings);
  }

  @Override
  public void enter(String database) {
    driver.enter(database);
  }

  @Override
  public boolean isCancelled() {
    return lifecycle.isCancelled() || lifecycle.hasEnded();
  }
}
