package dev.skep.semantic.ddl.show;

import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.semantic.analyzer.SemanticAnalyzer;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableColumn;
import dev.skep.semantic.ddl.clause.Commands;
import dev.skep.semantic.ddl.clause.NamePatterns;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** SHOW [SORTED] COLUMNS. */
public final class ShowColumns implements SemanticAnalyzer {
  @Override
  public AnalyzedStatement analyze(AstNode statement, AnalysisContext context) {
    ShowFilter filter = ShowFilter.of(statement);
    Table table = context.inDatabase(filter.database(context)).table(statement.child(0));
    List<String> names =
        new ArrayList<>(context.shown(table).allColumns().stream().map(TableColumn::name).toList());
    names.removeIf(NamePatterns.stars(filter.pattern().orElse("*")).negate());
    if (statement.has(AstKind.KW_SORTED)) {
      Collections.sort(names);
    }
    return Commands.listing(
        "SHOWCOLUMNS",
        List.of(Entity.of(table)),
        "field",
        () ->
            PaddedRows.isServed(context.settings())
                ? names.stream()
                : names.stream().map(PaddedRows::pad));
  }
}
