package dev.skep.semantic.ddl.database;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Position;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.semantic.analyzer.SemanticAnalyzer;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.Database;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.ddl.clause.Commands;
import java.util.List;

/** DROP DATABASE. Its directory goes only if nothing is left in it, so external files survive. */
public final class DropDatabase implements SemanticAnalyzer {
  @Override
  public AnalyzedStatement analyze(AstNode statement, AnalysisContext context) {
    String name = statement.child(0).name();
    Position position = statement.child(0).position();
    Catalog catalog = context.catalog();
    if (name.equals(Database.DEFAULT)) {
      throw ErrorCode.INVALID_STATEMENT.at(position, "the default database cannot be dropped");
    }
    return Commands.writing(
        "DROPDATABASE",
        Entity.database(name),
        effects -> {
          if (statement.has(AstKind.TOK_IFEXISTS) && catalog.findDatabase(name).isEmpty()) {
            return;
          }
          Database database = catalog.database(name, position);
          List<String> tables = catalog.tableNames(name);
          List<String> functions = catalog.functionNames(name);
          if (!statement.has(AstKind.TOK_CASCADE) && !(tables.isEmpty() && functions.isEmpty())) {
            throw ErrorCode.INVALID_STATEMENT.at(
                position, "Database " + name + " is not empty; CASCADE drops all that is in it");
          }
          for (String table : tables) {
            effects
                .data(catalog.table(new TableName(name, table), position))
                .drop(/* purge= */ false);
          }
          functions.forEach(each -> effects.change(new CatalogChange.DropFunction(name, each)));
          effects.dropDatabase(database);
        });
  }
}
