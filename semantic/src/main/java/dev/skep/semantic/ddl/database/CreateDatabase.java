package dev.skep.semantic.ddl.database;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.semantic.analyzer.FormatClauses;
import dev.skep.semantic.analyzer.SemanticAnalyzer;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.Database;
import dev.skep.semantic.catalog.TableLocations;
import dev.skep.semantic.ddl.clause.Commands;
import dev.skep.semantic.ddl.clause.DdlClauses;

/** CREATE DATABASE. All its tables lie under one location, which MANAGEDLOCATION may also give. */
public final class CreateDatabase implements SemanticAnalyzer {
  @Override
  public AnalyzedStatement analyze(AstNode statement, AnalysisContext context) {
    String name = statement.child(0).name();
    if (name.isEmpty() || name.contains(".")) {
      throw ErrorCode.INVALID_STATEMENT.at(
          statement.child(0).position(), "a database's name may not be empty or hold a point");
    }
    Database database =
        new Database(
            name,
            statement.find(AstKind.TOK_DATABASECOMMENT).map(DdlClauses::comment).orElse(null),
            statement
                .find(AstKind.TOK_DATABASELOCATION)
                .or(() -> statement.find(AstKind.TOK_DATABASE_MANAGEDLOCATION))
                .map(clause -> DdlClauses.location(clause.child(0), context.settings()))
                .orElseGet(() -> TableLocations.ofDatabase(context.catalog(), name)),
            CoreSettings.user(context.settings()),
            FormatClauses.propertiesIn(statement, context.settings()));
    if (statement.has(AstKind.TOK_IFNOTEXISTS)
        && context.catalog().findDatabase(name).isPresent()) {
      return Commands.nothing("CREATEDATABASE");
    }
    return Commands.writing(
        "CREATEDATABASE",
        Entity.database(name),
        effects -> {
          if (context.catalog().findDatabase(name).isEmpty()) {
            effects.createDatabase(database);

          } else if (!statement.has(AstKind.TOK_IFNOTEXISTS)) {
            throw ErrorCode.ALREADY_EXISTS.at(statement.child(0).position(), "Database " + name);
          }
        });
  }
}
