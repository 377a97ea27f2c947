package dev.skep.session;

import dev.skep.exec.change.CheckedChanges;
import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.permission.Permission;
import dev.skep.exec.permission.Permissions;
import dev.skep.exec.setting.Settings;
import dev.skep.hooks.Execution;
import dev.skep.tables.shadow.ShadowSettings;
import dev.skep.tables.warehouse.Transaction;
import dev.skep.tables.warehouse.Warehouse;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;

/** Carries statements out on the real warehouse. */
final class LiveExecutor implements StatementExecutor {
  @Override
  public Warehouse openWarehouse(Settings settings) {
    return Warehouse.open(settings);
  }

  /** A user who has set this believes that production is safe. */
  @Override
  public void inspect(ExpandedStatement statement) {
    String database = statement.settings().get(ShadowSettings.DATABASE);
    if (!database.isEmpty()
        && !statement.is(CommandLine.Kind.SET)
        && !statement.is(CommandLine.Kind.RESET)) {
      throw ErrorCode.INVALID_SETTING.raise(
          database, ShadowSettings.DATABASE.key(), "it works only at start-up; use --shadow");
    }
  }

  @Override
  public StatementResult query(
      OptimizedQuery query, Transaction transaction, StatementState state) {
    Optional<ResultHeader> header = query.header();
    if (header.isPresent()) {
      return new StatementResult.Rows(
          header.get(), sink -> transaction.commit(query.run(transaction::writer, sink)));
    }
    query.beginChanges(transaction);
    List<Serializable> written = query.write(transaction::writer);
    state.scope.checkCancelled();
    transaction.commit(written);
    if (!Objects.requireNonNull(state.analysis).rowChanges().isEmpty()) {
      state.rowsChanged =
          state.jobs.counters().getOrDefault(CheckedChanges.ROWS_CHANGED, 0L)
              + transaction.rowsDeletedUnread();
    }
    return new StatementResult.Done();
  }

  @Override
  public StatementResult show(Supplier<StatementResult.Rows> rows) {
    return rows.get();
  }

  @Override
  public StatementResult external(CommandLine command, String text, StatementState state) {
    boolean dfs = command.kind() == CommandLine.Kind.DFS;
    Permissions.of(state.settings)
        .require(dfs ? Permission.DFS : Permission.SHELL, dfs ? "run dfs" : "run a shell command");
    return dfs
        ? TextRows.of(
            "DFS Output",
            state.settings,
            rows -> FileSystemCommand.run(command.words(), rows, state))
        : TextRows.of(
            "output",
            state.settings,
            rows -> ShellCommand.run(command.argument(), rows, state.scope));
  }

  @Override
  public void announce(Hooks hooks, Execution execution) {
    hooks.run(execution);
  }

  @Override
  public boolean excuses(SkepException failure) {
    return false;
  }

  @Override
  public boolean runsAhead() {
    return true;
  }

  @Override
  public boolean collectsFailures() {
    return false;
  }
}
