package dev.skep.semantic.ddl.show;

import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.SemanticAnalyzer;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.ddl.clause.Commands;
import java.util.List;

/** SHOW DATABASES. */
public final class ShowDatabases implements SemanticAnalyzer {
  @Override
  public AnalyzedStatement analyze(AstNode statement, AnalysisContext context) {
    return Commands.listing(
        "SHOWDATABASES",
        List.of(),
        "database_name",
        () -> context.catalog().databaseNames().stream().filter(ShowFilter.of(statement).like()));
  }
}
