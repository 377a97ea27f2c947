package dev.skep.semantic.ddl.table;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.type.DataType;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.semantic.analyzer.SemanticAnalyzer;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableColumn;
import dev.skep.semantic.ddl.clause.Commands;
import dev.skep.semantic.ddl.clause.DdlClauses;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.plan.Assignment;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Project;
import dev.skep.semantic.plan.QueryPlan;
import dev.skep.semantic.plan.Sink;
import dev.skep.semantic.plan.Target;
import dev.skep.semantic.query.QueryAnalyzer;
import dev.skep.semantic.query.Scalars;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** CREATE TABLE AS SELECT: a query whose target comes into being when it commits. */
public final class CreateTableAsSelect implements SemanticAnalyzer {
  private static final String OPERATION = "CREATETABLE_AS_SELECT";

  @Override
  public AnalyzedStatement analyze(AstNode statement, AnalysisContext context) {
    TableClauses clauses = new TableClauses(statement, context);
    if (clauses.alreadyExists()) {
      return Commands.nothing(OPERATION);
    }
    for (AstNode clause : statement.children()) {
      if (Set.of(
              AstKind.TOK_TABCOLLIST,
              AstKind.TOK_TABLEPARTCOLS,
              AstKind.TOK_LIKETABLE,
              AstKind.TOK_LIKEFILE)
          .contains(clause.kind())) {
        throw ErrorCode.INVALID_STATEMENT.at(
            clause.position(), "CREATE TABLE AS SELECT takes its columns and types from the query");
      }
    }
    AnalyzedStatement.Query query = QueryAnalyzer.analyzeForTable(statement.last(), context);
    Sink selected = query.plan().sinks().get(0);
    List<TableColumn> columns = QueryColumns.of(selected, statement.last());
    List<TableColumn> partitionColumns =
        statement.find(AstKind.TOK_TABLEPARTCOLNAMES).stream()
            .flatMap(names -> names.children().stream())
            .map(name -> columns.get(DdlClauses.indexOf(name, columns)))
            .toList();
    List<TableColumn> data =
        columns.stream().filter(each -> !partitionColumns.contains(each)).toList();
    Table table = clauses.build(clauses.plainStorage(data), partitionColumns, Map.of());
    if (table.allColumns().size() != columns.size()) {
      throw ErrorCode.INSERT_MISMATCH.at(
          clauses.position(), table.name(), "its SerDe has other columns than the query");
    }
    Map<TableColumn, Column> sources = new HashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      sources.put(columns.get(i), selected.columns().get(i));
    }
    List<Column> ordered =
        Stream.concat(data.stream(), partitionColumns.stream()).map(sources::get).toList();
    Sink sink =
        into(new Target.IntoTable(table, Target.Mode.CREATE, List.of()), ordered, selected.input());
    return new AnalyzedStatement.Query(
        OPERATION,
        new QueryPlan(query.plan().shared(), List.of(sink)),
        query.inputs(),
        List.of(Entity.of(table)));
  }

  /** A SerDe may have chosen other types than the query's. */
  static Sink into(Target.IntoTable target, List<Column> columns, Operator input) {
    List<DataType> types = target.columns().stream().map(TableColumn::type).toList();
    if (types.equals(Column.types(columns))) {
      return new Sink(target, columns, input);
    }
    List<Assignment> casts = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      casts.add(
          new Assignment(
              Column.fresh(column.name(), types.get(i)), Scalars.assignable(column, types.get(i))));
    }
    Project project = new Project(casts, input);
    return new Sink(target, project.output(), project);
  }
}
