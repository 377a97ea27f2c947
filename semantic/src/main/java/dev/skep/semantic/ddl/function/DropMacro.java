package dev.skep.semantic.ddl.function;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Suggestions;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.SemanticAnalyzer;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.ddl.clause.Commands;
import dev.skep.semantic.ddl.clause.DdlSettings;

/** DROP TEMPORARY MACRO. */
public final class DropMacro implements SemanticAnalyzer {
  @Override
  public AnalyzedStatement analyze(AstNode statement, AnalysisContext context) {
    String name = statement.child(0).name();
    if (!context.macros().containsKey(name)
        && !DdlSettings.toleratesMissing(statement, context.settings())) {
      throw ErrorCode.UNKNOWN_FUNCTION.at(
          statement.child(0).position(),
          name,
          Suggestions.didYouMean(name, context.macros().keySet()));
    }
    return Commands.local("DROPMACRO", effects -> context.macros().remove(name));
  }
}
