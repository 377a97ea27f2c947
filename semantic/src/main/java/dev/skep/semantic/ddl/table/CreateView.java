package dev.skep.semantic.ddl.table;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.type.DataType;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.semantic.analyzer.FormatClauses;
import dev.skep.semantic.analyzer.SemanticAnalyzer;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.Storage;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableColumn;
import dev.skep.semantic.catalog.View;
import dev.skep.semantic.ddl.clause.Commands;
import dev.skep.semantic.ddl.clause.DdlClauses;
import dev.skep.semantic.ddl.clause.Definitions;
import dev.skep.semantic.plan.Sink;
import dev.skep.semantic.query.QueryAnalyzer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** CREATE [OR REPLACE] VIEW and ALTER VIEW AS. The query is kept as text and bound at each use. */
public final class CreateView implements SemanticAnalyzer {
  @Override
  public AnalyzedStatement analyze(AstNode statement, AnalysisContext context) {
    boolean alters = statement.is(AstKind.TOK_ALTERVIEW);
    String operation = alters ? "ALTERVIEW_AS" : "CREATEVIEW";
    TableClauses clauses = new TableClauses(statement, context);
    boolean replaces = alters || statement.has(AstKind.TOK_ORREPLACE);
    if (!replaces && clauses.alreadyExists()) {
      return Commands.nothing(operation);
    }
    Optional<Table> altered =
        alters ? Optional.of(context.table(statement.child(0))) : Optional.empty();
    AstNode text = alters ? statement.last().child(0) : statement.last();
    AnalyzedStatement.Query query = QueryAnalyzer.analyzeForTable(text, context);
    if (query.inputs().stream().map(Entity::name).anyMatch(clauses.name().toString()::equals)) {
      throw ErrorCode.INVALID_STATEMENT.at(
          clauses.position(), "the view " + clauses.name() + " would read itself");
    }
    for (Entity input : query.inputs()) {
      if (input.table() != null && input.table().temporary()) {
        throw ErrorCode.INVALID_STATEMENT.at(
            text.position(), "a view cannot read the temporary table " + input.name());
      }
    }
    Table view = define(clauses, query.plan().sinks().get(0), text, altered);
    return new AnalyzedStatement.Command(
        operation,
        query.inputs(),
        List.of(Entity.of(view)),
        List.of(),
        effects -> {
          if (replaces) {
            checkReplaceable(view, clauses);
          }
          if (replaces || !clauses.alreadyExists()) {
            effects.change(new CatalogChange.PutTable(view));
          }
        });
  }

  private static Table define(
      TableClauses clauses, Sink sink, AstNode text, Optional<Table> altered) {
    AstNode statement = clauses.statement();
    List<TableColumn> columns = columns(statement, sink);
    List<String> partitionNames =
        statement
            .find(AstKind.TOK_VIEWPARTCOLS)
            .map(clause -> clause.child(0).names())
            .orElse(altered.map(Table::partitionColumnNames).orElse(List.of()));
    int split = Math.max(0, columns.size() - partitionNames.size());
    List<TableColumn> partitionColumns = columns.subList(split, columns.size());
    if (!partitionColumns.stream().map(TableColumn::name).toList().equals(partitionNames)) {
      throw ErrorCode.INVALID_STATEMENT.at(
          clauses.position(),
          "the view's last columns must be its partition columns " + partitionNames);
    }
    Map<String, String> properties = new TreeMap<>(altered.map(Table::properties).orElse(Map.of()));
    properties.putAll(FormatClauses.propertiesIn(statement, clauses.context().settings()));
    statement
        .find(AstKind.TOK_TABLECOMMENT)
        .ifPresent(clause -> properties.put(Table.COMMENT, clause.child(0).stringValue()));
    AnalysisContext context = clauses.context();
    Storage storage =
        new Storage(
            columns.subList(0, split), FormatClauses.parse(List.of(), context.settings()), "");
    View view = new View(text.source(), context.currentDatabase(), QueryColumns.names(sink));
    Table table =
        new Table(clauses.name(), Table.Kind.VIEW, storage, partitionColumns, properties, view);
    return Definitions.check(
        Definitions.newTable(table, false, context.settings()),
        clauses.position(),
        context.settings());
  }

  private static List<TableColumn> columns(AstNode statement, Sink sink) {
    List<String> names = QueryColumns.names(sink);
    Optional<AstNode> declared = statement.find(AstKind.TOK_TABCOLNAME);
    if (declared.isPresent() && declared.get().size() != names.size()) {
      throw ErrorCode.INVALID_STATEMENT.at(
          declared.get().position(),
          "the view names "
              + declared.get().size()
              + " columns, but its query gives "
              + names.size());
    }
    List<TableColumn> columns = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      DataType type = sink.columns().get(i).type();
      AstNode column = declared.isPresent() ? declared.get().child(i) : null;
      columns.add(
          column == null
              ? new TableColumn(names.get(i), type, null)
              : new TableColumn(column.child(0).name(), type, DdlClauses.comment(column)));
    }
    return columns;
  }

  private static void checkReplaceable(Table view, TableClauses clauses) {
    Catalog catalog = clauses.context().catalog();
    catalog.database(view.name().database(), clauses.position());
    Table old = catalog.findTable(view.name()).orElse(view);
    if (old.kind() != Table.Kind.VIEW) {
      throw ErrorCode.INVALID_STATEMENT.at(
          clauses.position(), view.name() + " is a table, which no view can replace");
    } else if (!old.partitionColumnNames().equals(view.partitionColumnNames())
        && !catalog.partitionValues(old).isEmpty()) {
      throw ErrorCode.INVALID_STATEMENT.at(
          clauses.position(),
          "drop the partitions of " + view.name() + " before changing its partition columns");
    }
  }
}
