package dev.skep.semantic.ddl.function;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Position;
import dev.skep.exec.permission.Permission;
import dev.skep.exec.permission.Permissions;
import dev.skep.exec.storage.Locations;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.semantic.analyzer.SemanticAnalyzer;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.StoredFunction;
import dev.skep.semantic.ddl.clause.Commands;
import dev.skep.semantic.ddl.clause.DdlClauses;
import java.util.List;

/** CREATE [TEMPORARY] FUNCTION. The session loads the class. */
public final class CreateFunction implements SemanticAnalyzer {
  private static final String OPERATION = "CREATEFUNCTION";

  @Override
  public AnalyzedStatement analyze(AstNode statement, AnalysisContext context) {
    Permissions permissions = Permissions.of(context.settings());
    permissions.require(Permission.FUNCTIONS, "run CREATE FUNCTION");
    if (statement.has(AstKind.TOK_RESOURCE_LIST)) {
      permissions.require(Permission.ADD, "add a function's jars and files");
    }
    FunctionName name = FunctionName.of(statement, context);
    List<StoredFunction.Resource> resources =
        statement.find(AstKind.TOK_RESOURCE_LIST).stream()
            .flatMap(list -> list.children().stream())
            .map(
                resource ->
                    new StoredFunction.Resource(
                        resource.child(0).kind().name().replace("TOK_", ""),
                        Locations.qualify(DdlClauses.path(resource.child(1)), context.settings())))
            .toList();
    StoredFunction function =
        new StoredFunction(
            name.database(), name.function(), statement.child(1).stringValue(), resources);
    if (statement.has(AstKind.TOK_TEMPORARY)) {
      return Commands.local(OPERATION, effects -> effects.createTemporaryFunction(function));
    }
    return Commands.writing(
        OPERATION,
        Entity.function(name.toString()),
        effects -> {
          Position position = statement.child(0).position();
          context.catalog().database(name.database(), position);
          if (context.catalog().findFunction(name.database(), name.function()).isPresent()) {
            throw ErrorCode.ALREADY_EXISTS.at(position, "Function " + name);
          }
          effects.change(new CatalogChange.PutFunction(function));
        });
  }
}
