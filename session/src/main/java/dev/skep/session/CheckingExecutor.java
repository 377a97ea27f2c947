package dev.skep.session;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.setting.Settings;
import dev.skep.hooks.Execution;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.tables.warehouse.Transaction;
import dev.skep.tables.warehouse.Warehouse;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

/**
 * Applies statements to a scratch catalog, and runs no job, command or execution hook. So it cannot
 * know which files and partitions these would have made, and does not call their absence an error.
 */
final class CheckingExecutor implements StatementExecutor {
  private boolean mayMakeFiles;
  private boolean mayMakePartitions;

  @Override
  public Warehouse openWarehouse(Settings settings) {
    return Warehouse.scratch(settings);
  }

  @Override
  public StatementResult query(
      OptimizedQuery query, Transaction transaction, StatementState state) {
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
  public boolean collectsFailures() {
    return true;
  }
}
