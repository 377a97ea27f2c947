package dev.skep.semantic.ddl.show;

import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.semantic.analyzer.SemanticAnalyzer;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.Database;
import dev.skep.semantic.ddl.clause.Commands;
import java.util.List;

/** SHOW CREATE DATABASE. */
public final class ShowCreateDatabase implements SemanticAnalyzer {
  @Override
  public AnalyzedStatement analyze(AstNode statement, AnalysisContext context) {
    Database database =
        context.catalog().database(statement.child(0).name(), statement.child(0).position());
    StringBuilder sql = new StringBuilder("CREATE DATABASE " + SqlText.name(database.name()));
    if (database.comment() != null) {
      sql.append("\nCOMMENT\n  ").append(SqlText.string(database.comment()));
    }
    sql.append("\nLOCATION\n  ").append(SqlText.string(database.location()));
    if (!database.properties().isEmpty()) {
      sql.append("\nWITH DBPROPERTIES (").append(SqlText.properties(database.properties()));
    }
    return Commands.listing(
        "SHOW_CREATEDATABASE",
        List.of(Entity.database(database.name())),
        "createdb_stmt",
        sql.toString()::lines);
  }
}
