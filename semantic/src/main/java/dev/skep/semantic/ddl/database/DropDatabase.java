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
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.ddl.clause.Commands;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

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
          List<Table> all =
              tables.stream()
                  .map(table -> catalog.table(new TableName(name, table), position))
                  .toList();
          readersFirst(all).forEach(table -> effects.data(table).drop(/* purge= */ false));
          functions.forEach(each -> effects.change(new CatalogChange.DropFunction(name, each)));
          effects.dropDatabase(database);
        });
  }

  /** A Metastore drops no table that a materialized view still reads. */
  private static List<Table> readersFirst(List<Table> tables) {
    Set<TableName> read =
        tables.stream()
            .flatMap(table -> Stream.ofNullable(table.materialization()))
            .flatMap(view -> view.sources().stream())
            .collect(Collectors.toSet());
    List<Table> later = tables.stream().filter(table -> read.contains(table.name())).toList();
    if (later.size() == tables.size()) {
      return tables;
    }
    return Stream.concat(
            tables.stream().filter(table -> !read.contains(table.name())),
            readersFirst(later).stream())
        .toList();
  }
}
