package dev.skep.session;

import dev.skep.exec.error.SkepException;
import dev.skep.exec.setting.Settings;
import dev.skep.hooks.Execution;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.statement.SemanticAnalyzerFactory;
import dev.skep.tables.warehouse.Transaction;
import dev.skep.tables.warehouse.Warehouse;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How far a session carries its statements out. Every session compiles them in the same way; its
 * executor takes each step that reaches beyond the session.
 */
interface StatementExecutor {
  Warehouse openWarehouse(Settings settings);

  /**
   * @param contexts gives the session's context over a catalog
   */
  default AnalyzedStatement analyze(
      AstNode tree, Catalog catalog, Function<Catalog, AnalysisContext> contexts) {
    return SemanticAnalyzerFactory.analyzerFor(tree).analyze(tree, contexts.apply(catalog));
  }

  /** Runs a query, and commits what it writes. */
  StatementResult query(OptimizedQuery query, Transaction transaction, StatementState state);

  /** Gives the rows of a statement that only tells of something, such as SHOW or EXPLAIN. */
  StatementResult show(Supplier<StatementResult.Rows> rows);

  /** Runs a dfs or shell command. */
  StatementResult external(CommandLine command, String text, StatementState state);

  /** Whether {@link #external} may leave a trace of the command. */
  default boolean mayChangeFiles(CommandLine command) {
    return !command.onlyReadsFiles();
  }

  /** Tells the execution hooks how far a statement has come. */
  void announce(Hooks hooks, Execution execution);

  /** Whether a failure may be this executor's doing and not the script's. */
  boolean excuses(SkepException failure);

  /** May refuse a statement before it is compiled or run. */
  default void inspect(ExpandedStatement statement) {}

  /** Hears how each statement ended, and says whether its failure only follows from another. */
  default boolean followsFromEarlier(
      ExpandedStatement statement, String database, @Nullable SkepException failure) {
    return false;
  }

  /** Whether a script goes on after a failure and counts it, whatever the settings say. */
  boolean collectsFailures();

  /** Whether a statement's footprint says all that it depends on, so that it may start early. */
  default boolean runsAhead() {
    return false;
  }
}
