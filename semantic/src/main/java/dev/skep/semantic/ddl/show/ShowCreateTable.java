package dev.skep.semantic.ddl.show;

import dev.skep.exec.format.StorageFormat;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.semantic.analyzer.SemanticAnalyzer;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.Bucketing;
import dev.skep.semantic.catalog.Constraint;
import dev.skep.semantic.catalog.Estimates;
import dev.skep.semantic.catalog.IcebergRecord;
import dev.skep.semantic.catalog.Storage;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableColumn;
import dev.skep.semantic.catalog.View;
import dev.skep.semantic.ddl.clause.Commands;
import dev.skep.semantic.ddl.clause.DdlClauses;
import dev.skep.semantic.ddl.clause.Definitions;
import dev.skep.semantic.query.ExpandedView;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** SHOW CREATE TABLE: one statement that makes the table again, constraints included. */
public final class ShowCreateTable implements SemanticAnalyzer {
  @Override
  public AnalyzedStatement analyze(AstNode statement, AnalysisContext context) {
    Table table = context.table(statement.child(0));
    String name =
        (statement.child(0).size() == 2 ? SqlText.name(table.name().database()) + "." : "")
            + SqlText.name(table.name().table());
    View view = table.view();
    String sql = view == null ? table(table, name) : view(table, view, name, context);
    return Commands.listing(
        "SHOW_CREATETABLE", List.of(Entity.of(table)), "createtab_stmt", sql::lines);
  }

  private static String view(Table table, View view, String name, AnalysisContext context) {
    Optional<String> expanded =
        PaddedRows.isServed(context.settings())
            ? ExpandedView.of(table, view, context)
            : Optional.empty();
    List<String> columns = table.allColumns().stream().map(TableColumn::name).toList();
    return "CREATE VIEW "
        + name
        + (expanded.isPresent() || columns.equals(view.queryColumns())
            ? ""
            : " " + SqlText.names(columns))
        + (table.isPartitioned()
            ? " PARTITIONED ON " + SqlText.names(table.partitionColumnNames())
            : "")
        + " AS "
        + expanded.orElse(view.text());
  }

  private static String table(Table table, String name) {
    Storage storage = table.storage();
    Map<String, String> properties = Estimates.removeFrom(table.properties());
    String comment = properties.remove(Table.COMMENT);
    String skew = properties.remove(DdlClauses.SKEW);
    properties.remove(Definitions.EXTERNAL);
    if (IcebergRecord.is(table)) {
      IcebergText.keepDeclared(properties);
    }
    String kind =
        (table.temporary() ? "TEMPORARY " : "")
            + (table.kind() == Table.Kind.EXTERNAL ? "EXTERNAL " : "");
    List<String> elements = columns(storage.columns(), table);
    table.constraints().stream()
        .filter(each -> !isInline(each))
        .forEach(each -> elements.add(constraint(each)));
    return Stream.of(
            "CREATE " + kind + "TABLE " + name + "(" + lines(elements),
            comment == null ? "" : "COMMENT " + SqlText.string(comment),
            table.isPartitioned()
                ? "PARTITIONED BY ( " + lines(columns(table.partitionColumns(), table))
                : "",
            buckets(storage.bucketing()),
            Objects.requireNonNullElse(skew, ""),
            IcebergRecord.is(table) ? IcebergText.storage(table) : format(storage.format()),
            "LOCATION\n  " + SqlText.string(storage.location()),
            properties.isEmpty() ? "" : "TBLPROPERTIES (" + SqlText.properties(properties))
        .filter(clause -> !clause.isEmpty())
        .collect(Collectors.joining("\n"));
  }

  private static String format(StorageFormat format) {
    Map<String, String> serdeProperties = new TreeMap<>(format.properties());
    serdeProperties.remove("serialization.format", "1");
    return Stream.of(
            "ROW FORMAT SERDE \n  " + SqlText.string(format.serde()) + " ",
            serdeProperties.isEmpty()
                ? ""
                : "WITH SERDEPROPERTIES ( " + SqlText.properties(serdeProperties) + " ",
            "STORED AS INPUTFORMAT \n  " + SqlText.string(format.inputFormat()) + " ",
            "OUTPUTFORMAT \n  " + SqlText.string(format.outputFormat()))
        .filter(clause -> !clause.isEmpty())
        .collect(Collectors.joining("\n"));
  }

  private static List<String> columns(List<TableColumn> columns, Table table) {
    List<String> lines = new ArrayList<>();
    for (TableColumn column : columns) {
      StringBuilder line =
          new StringBuilder(
              SqlText.name(column.name()) + " " + SqlText.type(column.declaredType()));
      table.constraints().stream()
          .filter(each -> isInline(each) && each.columns().contains(column.name()))
          .forEach(each -> line.append(' ').append(constraint(each)));
      if (column.comment() != null) {
        line.append(" COMMENT ").append(SqlText.string(column.comment()));
      }
      lines.add(line.toString());
    }
    return lines;
  }

  private static boolean isInline(Constraint constraint) {
    return constraint.kind() == Constraint.Kind.NOT_NULL
        || constraint.kind() == Constraint.Kind.DEFAULT;
  }

  private static String constraint(Constraint constraint) {
    String columns = SqlText.names(constraint.columns());
    Constraint.Parent parent = constraint.parent();
    String body =
        switch (constraint.kind()) {
          case NOT_NULL -> "NOT NULL";
          case DEFAULT -> "DEFAULT " + constraint.expression();
          case CHECK -> "CHECK (" + constraint.expression() + ")";
          case PRIMARY_KEY, FOREIGN_KEY, UNIQUE ->
              constraint.kind().name().replace('_', ' ') + " " + columns;
        };
    if (parent != null) {
      body +=
          " REFERENCES %s.%s %s"
              .formatted(
                  SqlText.name(parent.table().database()),
                  SqlText.name(parent.table().table()),
                  SqlText.names(parent.columns()));
    }
    return "CONSTRAINT %s %s %s NOVALIDATE %s"
        .formatted(
            SqlText.name(constraint.name()),
            body,
            constraint.enabled() ? "ENABLE" : "DISABLE",
            constraint.rely() ? "RELY" : "NORELY");
  }

  private static String buckets(@Nullable Bucketing bucketing) {
    if (bucketing == null) {
      return "";
    }
    List<String> order =
        bucketing.order().stream()
            .map(key -> SqlText.name(key.column()) + (key.ascending() ? " ASC" : " DESC"))
            .toList();
    return "CLUSTERED BY ("
        + lines(bucketing.columns().stream().map(SqlText::name).toList())
        + (order.isEmpty() ? "" : "\nSORTED BY ( " + lines(order) + " ")
        + "\nINTO "
        + bucketing.count()
        + " BUCKETS";
  }

  private static String lines(List<String> items) {
    return items.stream().collect(Collectors.joining(", \n  ", "\n  ", ")"));
  }
}
