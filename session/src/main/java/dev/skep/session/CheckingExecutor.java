package dev.skep.session;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.setting.Settings;
import dev.skep.hooks.Execution;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.session.check.Consequences;
import dev.skep.session.check.UndefinedVariables;
import dev.skep.session.check.UndeterminedResults;
import dev.skep.session.script.Expansion;
import dev.skep.tables.warehouse.Transaction;
import dev.skep.tables.warehouse.Warehouse;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Applies statements to a scratch catalog, and runs no job, command or execution hook. So it cannot
 * know which files and partitions these would have made, and does not call their absence an error.
 */
final class CheckingExecutor implements StatementExecutor {
  private final Consequences consequences = new Consequences();

  /** Those of the statement under way, if it has any. */
  private @Nullable UndefinedVariables undefined;

  private boolean mayMakeFiles;
  private boolean mayMakePartitions;

  @Override
  public Warehouse openWarehouse(Settings settings) {
    return Warehouse.scratch(settings);
  }

  @Override
  public StatementResult query(
      OptimizedQuery query, Transaction transaction, StatementState state) {
    if (undefined != null) {
      undefined.refuseInPlan(query.bound());
    }
    UndeterminedResults.in(query.bound()).forEach(state.warnings::merge);
    transaction.commit(List.of());
    for (Entity output : Objects.requireNonNull(state.analysis).outputs()) {
      mayMakeFiles = true;
      mayMakePartitions |=
          output.kind() != Entity.Kind.PARTITION
              && output.table() != null
              && output.table().isPartitioned();
    }
    return new StatementResult.Done();
  }

  @Override
  public StatementResult show(Supplier<StatementResult.Rows> rows) {
    return new StatementResult.Done();
  }

  /** A shell or dfs command may do anything to files, and MSCK turns folders into partitions. */
  @Override
  public StatementResult external(CommandLine command, String text, StatementState state) {
    state.output.note("Not run in a check: " + text);
    mayMakeFiles = true;
    mayMakePartitions = true;
    return new StatementResult.Done();
  }

  @Override
  public void announce(Hooks hooks, Execution execution) {}

  @Override
  public boolean excuses(SkepException failure) {
    return (failure.code() == ErrorCode.INVALID_PATH && mayMakeFiles)
        || (failure.code() == ErrorCode.UNKNOWN_PARTITION && mayMakePartitions);
  }

  @Override
  public void inspect(ExpandedStatement statement) {
    undefined =
        statement.settings().get(SessionSettings.SUBSTITUTE)
                && !Expansion.variablesIn(statement.text().text()).isEmpty()
            ? new UndefinedVariables(statement.text())
            : null;
    if (undefined != null && statement.command() == null) {
      undefined.refuseInSql(statement.settings());
    } else if (undefined != null
        && (statement.is(CommandLine.Kind.DFS) || statement.is(CommandLine.Kind.ADD))) {
      undefined.refuseAll();
    }
  }

  @Override
  public boolean followsFromEarlier(
      ExpandedStatement statement, String database, @Nullable SkepException failure) {
    if (failure == null) {
      consequences.succeeded(statement.text().text(), database);
      return false;
    }
    return consequences.failed(statement.text().text(), database, failure);
  }

  @Override
  public boolean collectsFailures() {
    return true;
  }
}
