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
        () -> rows(context.catalog(), database, filter, PaddedRows.isServed(context.settings())));
  }

  private static List<List<String>> rows(
      Catalog catalog, String database, ShowFilter filter, boolean served) {
    List<List<String>> rows = new ArrayList<>();
    for (String name : catalog.tableNames(database).stream().filter(filter.like()).toList()) {
      catalog
          .findTable(new TableName(database, name))
          .map(Table::materialization)
          .ifPresent(
              view ->
                  rows.add(
                      PaddedRows.entry(
                          served,
                          name,
                          view.rewriteEnabled() ? "Yes" : "No",
                          "Manual refresh",
                          "Not available")));
    }
    if (!rows.isEmpty() && !served) {
      rows.add(
          0,
          PaddedRows.entry(
              served, "# MV Name", "Rewriting Enabled", "Mode", "Incremental rebuild"));
    }
    return rows;
  }
}
