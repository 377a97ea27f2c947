package dev.skep.semantic.ddl.show;

import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.semantic.analyzer.SemanticAnalyzer;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.ddl.clause.Commands;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;

/** SHOW TBLPROPERTIES. */
public final class ShowProperties implements SemanticAnalyzer {
  @Override
  public AnalyzedStatement analyze(AstNode statement, AnalysisContext context) {
    Table table = context.table(statement.child(0));
    List<List<String>> rows = new ArrayList<>();
    if (statement.size() == 1) {
      new TreeMap<>(table.properties()).forEach((key, value) -> rows.add(List.of(key, value)));
    } else {
      String key = statement.child(1).stringValue();
      String value = table.properties().get(key);
      rows.add(
          value != null
              ? List.of(key, value)
              : Arrays.asList(
                  "Table " + table.name() + " does not have property: " + key,
                  PaddedRows.isServed(context.settings()) ? null : " "));
    }
    return Commands.printing(
        "SHOW_TBLPROPERTIES",
        List.of(Entity.of(table)),
        List.of("prpt_name", "prpt_value"),
        () -> rows);
  }
}
