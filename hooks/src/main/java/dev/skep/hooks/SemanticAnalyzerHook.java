package dev.skep.hooks;

import dev.skep.exec.api.PublicApi;
import dev.skep.semantic.ast.AstNode;

/**
 * Rewrites or vetoes statements. Each class in {@code hive.semantic.analyzer.hook} gets a new
 * instance for each statement. Throwing an exception is a veto, and its message is the reason.
 */
@PublicApi
public interface SemanticAnalyzerHook {
  /** Returns the tree for the next hook and the analyzer; {@link Syntax} helps to change it. */
  default AstNode preAnalyze(StatementContext context, AstNode ast) throws Exception {
    return ast;
  }

  /** Called once names are resolved and partitions pruned, before anything is changed. */
  default void postAnalyze(StatementContext context, Analysis analysis) throws Exception {}
}
