package dev.skep.semantic.statement;

import dev.skep.exec.error.ErrorCode;
import dev.skep.semantic.analyzer.SemanticAnalyzer;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.ddl.DdlStatements;
import dev.skep.semantic.query.ChangeAnalyzer;
import dev.skep.semantic.query.QueryAnalyzer;

/** Maps a statement's root to the analyzer for it. */
public final class SemanticAnalyzerFactory {
  private SemanticAnalyzerFactory() {}

  public static SemanticAnalyzer analyzerFor(AstNode statement) {
    return switch (statement.kind()) {
      case TOK_QUERY -> new QueryAnalyzer();
      case TOK_UPDATE_TABLE, TOK_DELETE_FROM, TOK_MERGE -> new ChangeAnalyzer();
      case TOK_EXPLAIN -> new ExplainAnalyzer();
      default ->
          DdlStatements.analyzerFor(statement)
              .orElseThrow(() -> ErrorCode.UNSUPPORTED.at(statement.position(), "this statement"));
    };
  }
}
