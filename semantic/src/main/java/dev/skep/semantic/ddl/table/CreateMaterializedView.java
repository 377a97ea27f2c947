package dev.skep.semantic.ddl.table;

import dev.skep.exec.error.ErrorCode;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.SemanticAnalyzer;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.Materialization;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableColumn;
import dev.skep.semantic.catalog.View;
import dev.skep.semantic.ddl.clause.Commands;
import dev.skep.semantic.ddl.clause.DdlClauses;
import dev.skep.semantic.plan.Target;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** CREATE MATERIALIZED VIEW: CREATE TABLE AS SELECT that keeps its query. */
public final class CreateMaterializedView implements SemanticAnalyzer {
  private static final String OPERATION = "CREATE_MATERIALIZED_VIEW";

  @Override
  public AnalyzedStatement analyze(AstNode statement, AnalysisContext context) {
    TableClauses clauses = new TableClauses(statement, context);
    if (clauses.alreadyExists()) {
      return Commands.nothing(OPERATION);
    }
    AstNode text = statement.last();
    MaterializedQuery query = MaterializedQuery.bind(text, context);
    List<TableColumn> columns = QueryColumns.of(query.selected(), text);
    List<TableColumn> partitionColumns =
        statement.find(AstKind.TOK_VIEWPARTCOLS).stream()
            .flatMap(clause -> clause.child(0).children().stream())
            .map(name -> columns.get(DdlClauses.indexOf(name, columns)))
            .toList();
    List<TableColumn> data =
        columns.stream().filter(each -> !partitionColumns.contains(each)).toList();
    Table table =
        clauses.build(
            clauses.plainStorage(data),
            partitionColumns,
            RowOrganization.declaredIn(statement, data));
    if (table.allColumns().size() != columns.size()) {
      throw ErrorCode.INSERT_MISMATCH.at(
          clauses.position(), table.name(), "its SerDe has other columns than the query");
    }
    List<String> names =
        Stream.concat(data.stream(), partitionColumns.stream()).map(TableColumn::name).toList();
    Table view =
        table.withMaterialization(
            new Materialization(
                new View(text.source(), context.currentDatabase(), names),
                enablesRewriting(statement, query, context),
                query.sources().stream().map(Table::name).toList(),
                ""));
    return query.into(
        OPERATION, new Target.IntoTable(view, Target.Mode.CREATE, List.of()), names, List.of());
  }

  /** Hive refuses the whole statement where it could not tell that the rows are outdated. */
  private static boolean enablesRewriting(
      AstNode statement, MaterializedQuery query, AnalysisContext context) {
    if (statement.has(AstKind.TOK_REWRITE_DISABLED)) {
      return false;
    }
    Optional<String> obstacle = query.obstacleToRewriting();
    obstacle.ifPresent(
        reason ->
            context
                .warnings()
                .add("a materialized view is stored with DISABLE REWRITE", () -> reason));
    return obstacle.isEmpty();
  }
}
