package dev.skep.semantic.statement;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Suggestions;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.SemanticAnalyzer;
import dev.skep.semantic.ast.AstNode;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Analyzes the statement after EXPLAIN, and checks the words between them. */
final class ExplainAnalyzer implements SemanticAnalyzer {
  private static final List<String> OPTIONS =
      List.of(
          "AST",
          "LOGICAL",
          "CODEGEN",
          "ANALYZE",
          "EXTENDED",
          "FORMATTED",
          "DEPENDENCY",
          "CBO",
          "COST",
          "JOINCOST",
          "VECTORIZATION",
          "ONLY",
          "SUMMARY",
          "OPERATOR",
          "EXPRESSION",
          "DETAIL");

  @Override
  public AnalyzedStatement analyze(AstNode explain, AnalysisContext context) {
    Set<String> options = new LinkedHashSet<>();
    for (AstNode option : explain.from(1)) {
      String word = option.text().toUpperCase(Locale.ROOT);
      if (!OPTIONS.contains(word)) {
        throw ErrorCode.INVALID_STATEMENT.at(
            option.position(),
            "EXPLAIN has no option " + word + Suggestions.didYouMean(word, OPTIONS));
      }
      options.add(word);
    }
    AstNode statement = explain.child(0);
    return new AnalyzedStatement.Explain(
        options,
        statement,
        SemanticAnalyzerFactory.analyzerFor(statement).analyze(statement, context));
  }
}
