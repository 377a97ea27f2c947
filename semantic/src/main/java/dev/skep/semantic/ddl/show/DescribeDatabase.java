package dev.skep.semantic.ddl.show;

import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.semantic.analyzer.SemanticAnalyzer;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.Database;
import dev.skep.semantic.ddl.clause.Commands;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** DESCRIBE DATABASE [EXTENDED]. */
public final class DescribeDatabase implements SemanticAnalyzer {
  @Override
  public AnalyzedStatement analyze(AstNode statement, AnalysisContext context) {
    Database database =
        context.catalog().database(statement.child(0).name(), statement.child(0).position());
    boolean served = PaddedRows.isServed(context.settings());
    Map<String, String> cells = new LinkedHashMap<>();
    cells.put("db_name", database.name());
    cells.put("comment", PaddedRows.escape(Objects.requireNonNullElse(database.comment(), "")));
    cells.put("location", database.location());
    cells.put("managedlocation", "");
    cells.put("owner_name", database.owner());
    cells.put("owner_type", served && database.owner().equals("public") ? "ROLE" : "USER");
    cells.put("connector_name", "");
    cells.put("remote_dbname", "");
    if (statement.has(AstKind.KW_EXTENDED)) {
      cells.put(
          "parameters",
          database.properties().isEmpty() ? "" : new TreeMap<>(database.properties()).toString());
    }
    return Commands.printing(
        "DESCDATABASE",
        List.of(Entity.database(database.name())),
        List.copyOf(cells.keySet()),
        () -> List.of(List.copyOf(cells.values())));
  }
}
