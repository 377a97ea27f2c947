package dev.skep.semantic.analyzer;

import dev.skep.semantic.ast.AstNode;

/** Resolves one kind of statement. */
public interface SemanticAnalyzer {
  AnalyzedStatement analyze(AstNode statement, AnalysisContext context);
}
