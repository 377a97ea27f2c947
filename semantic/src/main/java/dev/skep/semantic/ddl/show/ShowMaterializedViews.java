package dev.skep.semantic.ddl.show;

import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.semantic.analyzer.SemanticAnalyzer;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.ddl.clause.Commands;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** SHOW MATERIALIZED VIEWS, with Hive's columns. */
public final class ShowMaterializedViews implements SemanticAnalyzer {
  @Override
  public AnalyzedStatement analyze(AstNode statement, AnalysisContext context) {
    ShowFilter filter = ShowFilter.of(statement);
    String database = filter.database(context);
    return Commands.printing(
        "SHOWMATERIALIZEDVIEWS",
        List.of(Entity.database(database)),
        List.of("mv_name", "rewrite_enabled", "mode", "incremental_rebuild"),
        () -> rows(context.catalog(), database, filter));
  }

  private static List<List<String>> rows(Catalog catalog, String database, ShowFilter filter) {
    List<List<String>> rows = new ArrayList<>();
    for (String name : catalog.tableNames(database).stream().filter(filter.like()).toList()) {
      catalog
          .findTable(new TableName(database, name))
          .map(Table::materialization)
          .ifPresent(
              view ->
                  rows.add(
                      padded(
                          name,
                          view.rewriteEnabled() ? "Yes" : "No",
                          "Manual refresh",
                          "Not available")));
    }
    if (!rows.isEmpty()) {
      rows.add(0, padded("# MV Name", "Rewriting Enabled", "Mode", "Incremental rebuild"));
    }
    return rows;
  }

  private static List<String> padded(String... cells) {
    return Stream.of(cells).map(PaddedRows::pad).toList();
  }
}
