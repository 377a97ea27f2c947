package dev.skep.session;

import dev.skep.exec.error.SkepException;
import dev.skep.exec.setting.Settings;
import dev.skep.hooks.Execution;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.tables.shadow.Shadow;
import dev.skep.tables.warehouse.Transaction;
import dev.skep.tables.warehouse.Warehouse;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Carries statements out with all their writes sent to one database. What it cannot redirect does
 * not run: shell commands, dfs commands that write, and execution hooks.
 */
final class ShadowExecutor implements StatementExecutor {
  private final LiveExecutor live = new LiveExecutor();
  private final Shadow shadow;

  ShadowExecutor(String database) {
    shadow = new Shadow(database);
  }

  @Override
  public Warehouse openWarehouse(Settings settings) {
    return Warehouse.open(settings, shadow);
  }

  @Override
  public AnalyzedStatement analyze(
      AstNode tree, Catalog catalog, Function<Catalog, AnalysisContext> contexts) {
    return shadow.analyze(tree, catalog, contexts);
  }

  @Override
  public StatementResult query(
      OptimizedQuery query, Transaction transaction, StatementState state) {
    return live.query(query, transaction, state);
  }

  @Override
  public StatementResult show(Supplier<StatementResult.Rows> rows) {
    return live.show(rows);
  }

  @Override
  public StatementResult external(CommandLine command, String text, StatementState state) {
    if (!command.onlyReadsFiles()) {
      state.warnings.add("a shadow run leaves out commands that may change files", text::strip);
      return new StatementResult.Done();
    }
    return live.external(command, text, state);
  }

  @Override
  public boolean mayChangeFiles(CommandLine command) {
    return false;
  }

  /** They tell other systems that production has changed. */
  @Override
  public void announce(Hooks hooks, Execution execution) {}

  @Override
  public boolean excuses(SkepException failure) {
    return false;
  }

  @Override
  public boolean collectsFailures() {
    return false;
  }
}
