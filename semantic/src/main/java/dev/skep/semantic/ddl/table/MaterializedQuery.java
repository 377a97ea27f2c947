package dev.skep.semantic.ddl.table;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Position;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.IcebergRecord;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.plan.QueryPlan;
import dev.skep.semantic.plan.Scan;
import dev.skep.semantic.plan.Sink;
import dev.skep.semantic.plan.Target;
import dev.skep.semantic.query.QueryAnalyzer;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The bound query of a materialized view, on its way to the view's table. */
record MaterializedQuery(AnalyzedStatement.Query query, Position position) {
  static MaterializedQuery bind(AstNode text, AnalysisContext context) {
    MaterializedQuery bound =
        new MaterializedQuery(QueryAnalyzer.analyzeForTable(text, context), text.position());
    if (bound.sources().isEmpty()) {
      throw ErrorCode.INVALID_STATEMENT.at(
          text.position(), "a materialized view must read a table");
    }
    for (Table source : bound.sources()) {
      if (source.temporary()) {
        throw ErrorCode.INVALID_STATEMENT.at(
            text.position(),
            "a materialized view cannot read the temporary table " + source.name());
      }
    }
    return bound;
  }

  /** Why Hive could not tell whether the view is outdated, if it could not. */
  Optional<String> obstacleToRewriting() {
    List<Table> sources = sources();
    if (query.plan().scans().stream()
        .map(Scan::table)
        .anyMatch(
            table -> IcebergRecord.isReadOnly(table) || IcebergRecord.branch(table).isPresent())) {
      return Optional.of("it reads another version of a table than the current one");
    }
    if (sources.stream().allMatch(Table::isTransactional)
        || sources.stream().allMatch(IcebergRecord::is)) {
      return Optional.empty();
    }
    return sources.stream()
        .filter(source -> !source.isTransactional() && !IcebergRecord.is(source))
        .findFirst()
        .map(source -> source.name() + " is neither transactional nor an Iceberg table")
        .or(() -> Optional.of("it reads both transactional and Iceberg tables"));
  }

  Sink selected() {
    return query.plan().sinks().get(0);
  }

  /** The stored tables that it reads, also through views. */
  List<Table> sources() {
    return query.inputs().stream()
        .flatMap(input -> Stream.ofNullable(input.table()))
        .filter(table -> table.view() == null)
        .toList();
  }

  /**
   * The statement that writes the rows.
   *
   * @param names of the query's columns, in the order of the table's
   * @param moreInputs what else the statement depends on
   */
  AnalyzedStatement into(
      String operation, Target.IntoTable target, List<String> names, List<Entity> moreInputs) {
    Table table = target.table();
    Sink sink = CreateTableAsSelect.into(target, columns(names, table), selected().input());
    return new AnalyzedStatement.Query(
        operation,
        new QueryPlan(query.plan().shared(), List.of(RowOrganization.apply(table, sink))),
        Stream.concat(query.inputs().stream(), moreInputs.stream()).toList(),
        List.of(Entity.of(target.recorded())));
  }

  /** By name, as a star may have grown; else by position, as Hive's own texts are meant. */
  private List<Column> columns(List<String> wanted, Table table) {
    List<String> names = QueryColumns.names(selected());
    List<Column> columns = selected().columns();
    if (names.containsAll(wanted)) {
      return wanted.stream().map(name -> columns.get(names.indexOf(name))).toList();
    } else if (names.size() != wanted.size() || table.isPartitioned()) {
      throw ErrorCode.INSERT_MISMATCH.at(
          position,
          table.name(),
          "it has the columns " + wanted + ", but its query gives " + names);
    }
    return columns;
  }
}
