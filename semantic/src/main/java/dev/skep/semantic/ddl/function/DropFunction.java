package dev.skep.semantic.ddl.function;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.permission.Permission;
import dev.skep.exec.permission.Permissions;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.semantic.analyzer.SemanticAnalyzer;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.ddl.clause.Commands;
import dev.skep.semantic.ddl.clause.DdlSettings;

/** DROP [TEMPORARY] FUNCTION. */
public final class DropFunction implements SemanticAnalyzer {
  private static final String OPERATION = "DROPFUNCTION";

  @Override
  public AnalyzedStatement analyze(AstNode statement, AnalysisContext context) {
    FunctionName name = FunctionName.of(statement, context);
    boolean temporary = statement.has(AstKind.TOK_TEMPORARY);
    if (!temporary) {
      Permissions.of(context.settings()).require(Permission.FUNCTIONS, "run DROP FUNCTION");
    }
    boolean exists =
        temporary
            ? context.functions().find(name.function()).isPresent()
            : context.catalog().findFunction(name.database(), name.function()).isPresent();
    if (!exists && !DdlSettings.toleratesMissing(statement, context.settings())) {
      throw ErrorCode.UNKNOWN_FUNCTION.at(statement.child(0).position(), name.function(), "");
    }
    return temporary
        ? Commands.local(OPERATION, effects -> effects.dropTemporaryFunction(name.function()))
        : Commands.writing(
            OPERATION,
            Entity.function(name.toString()),
            effects ->
                effects.change(new CatalogChange.DropFunction(name.database(), name.function())));
  }
}
