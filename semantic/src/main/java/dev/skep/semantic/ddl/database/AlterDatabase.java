package dev.skep.semantic.ddl.database;

import dev.skep.exec.error.ErrorCode;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.semantic.analyzer.FormatClauses;
import dev.skep.semantic.analyzer.SemanticAnalyzer;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.Database;
import dev.skep.semantic.ddl.clause.Commands;
import dev.skep.semantic.ddl.clause.DdlClauses;
import java.util.Map;
import java.util.TreeMap;

/** ALTER DATABASE SET DBPROPERTIES, OWNER or LOCATION. A new location holds only new tables. */
public final class AlterDatabase implements SemanticAnalyzer {
  @Override
  public AnalyzedStatement analyze(AstNode statement, AnalysisContext context) {
    String name = statement.child(0).name();
    AstNode value = statement.child(1);
    boolean moves = value.is(AstKind.StringLiteral);
    boolean owns = statement.is(AstKind.TOK_ALTERDATABASE_OWNER);
    if (moves && name.equals(Database.DEFAULT)) {
      throw ErrorCode.UNSUPPORTED.at(value.position(), "moving the default database");
    }
    return Commands.writing(
        moves ? "ALTERDATABASE_LOCATION" : owns ? "ALTERDATABASE_OWNER" : "ALTERDATABASE",
        Entity.database(name),
        effects -> {
          Database old = context.catalog().database(name, statement.child(0).position());
          Map<String, String> properties = new TreeMap<>(old.properties());
          properties.putAll(FormatClauses.propertiesIn(statement, context.settings()));
          effects.change(
              new CatalogChange.PutDatabase(
                  new Database(
                      name,
                      old.comment(),
                      moves ? DdlClauses.location(value, context.settings()) : old.location(),
                      owns ? value.child(0).text() : old.owner(),
                      properties)));
        });
  }
}
