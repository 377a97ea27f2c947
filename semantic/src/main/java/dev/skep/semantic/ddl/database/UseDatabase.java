package dev.skep.semantic.ddl.database;

import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.semantic.analyzer.SemanticAnalyzer;
import dev.skep.semantic.ast.AstNode;
import java.util.List;

/** USE. */
public final class UseDatabase implements SemanticAnalyzer {
  @Override
  public AnalyzedStatement analyze(AstNode statement, AnalysisContext context) {
    String name =
        context.catalog().database(statement.child(0).name(), statement.child(0).position()).name();
    return new AnalyzedStatement.Command(
        "SWITCHDATABASE",
        List.of(Entity.database(name)),
        List.of(),
        List.of(),
        effects -> effects.useDatabase(name));
  }
}
