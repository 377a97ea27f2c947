package dev.skep.semantic.ddl.table;

import dev.skep.exec.error.ErrorCode;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.SemanticAnalyzer;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.ddl.clause.Commands;
import dev.skep.semantic.ddl.clause.DdlSettings;

/** DROP TABLE and DROP VIEW. */
public final class DropTable implements SemanticAnalyzer {
  @Override
  public AnalyzedStatement analyze(AstNode statement, AnalysisContext context) {
    boolean dropsView = statement.is(AstKind.TOK_DROPVIEW);
    String operation = dropsView ? "DROPVIEW" : "DROPTABLE";
    AstNode name = statement.child(0);
    if (context.catalog().findTable(context.tableName(name)).isEmpty()
        && DdlSettings.toleratesMissing(statement, context.settings())) {
      return Commands.nothing(operation);
    }
    Table table = context.table(name);
    if (dropsView != (table.kind() == Table.Kind.VIEW)) {
      if (statement.has(AstKind.TOK_IFEXISTS)) {
        return Commands.nothing(operation);
      }
      throw ErrorCode.INVALID_STATEMENT.at(
          name.position(),
          table.name() + (dropsView ? " is a table; use DROP TABLE" : " is a view; use DROP VIEW"));
    }
    return Commands.altering(
        operation, table, effects -> effects.data(table).drop(statement.has(AstKind.KW_PURGE)));
  }
}
