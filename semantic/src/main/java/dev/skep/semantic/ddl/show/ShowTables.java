package dev.skep.semantic.ddl.show;

import dev.skep.exec.error.ErrorCode;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.semantic.analyzer.SemanticAnalyzer;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.ddl.clause.Commands;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** SHOW [EXTENDED] TABLES, which lists views too, and SHOW VIEWS. */
public final class ShowTables implements SemanticAnalyzer {
  @Override
  public AnalyzedStatement analyze(AstNode statement, AnalysisContext context) {
    ShowFilter filter = ShowFilter.of(statement);
    String database = filter.database(context);
    boolean views = statement.is(AstKind.TOK_SHOWVIEWS);
    Optional<String> wanted =
        views
            ? Optional.of("VIRTUAL_VIEW")
            : statement.find(AstKind.TOK_TABLE_TYPE).map(ShowTables::wantedType);
    UnaryOperator<String> typeOf =
        name ->
            context
                .catalog()
                .findTable(new TableName(database, name))
                .map(Table::typeName)
                .orElse("");
    Supplier<Stream<String>> names =
        () ->
            context.catalog().tableNames(database).stream()
                .filter(filter.like())
                .filter(
                    name -> wanted.isEmpty() || wanted.get().equalsIgnoreCase(typeOf.apply(name)));
    String operation = views ? "SHOWVIEWS" : "SHOWTABLES";
    List<Entity> inputs = List.of(Entity.database(database));
    if (!statement.has(AstKind.KW_EXTENDED)) {
      return Commands.listing(operation, inputs, "tab_name", names);
    }
    boolean served = PaddedRows.isServed(context.settings());
    return Commands.printing(
        operation,
        inputs,
        List.of("tab_name", "table_type"),
        () ->
            Stream.concat(
                    Stream.of(PaddedRows.entry(false, "# Table Name", "Table Type"))
                        .skip(served ? 1 : 0),
                    names.get().map(name -> PaddedRows.entry(served, name, typeOf.apply(name))))
                .toList());
  }

  private static String wantedType(AstNode condition) {
    if (!condition.child(0).name().equals("table_type")) {
      throw ErrorCode.UNKNOWN_COLUMN.at(
          condition.child(0).position(),
          condition.child(0).name(),
          "; SHOW TABLES can only test table_type");
    }
    return condition.child(1).stringValue();
  }
}
