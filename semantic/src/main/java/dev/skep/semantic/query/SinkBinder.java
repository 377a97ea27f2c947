package dev.skep.semantic.query;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.storage.AllowedPaths;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.type.Field;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.semantic.analyzer.FormatClauses;
import dev.skep.semantic.analyzer.HiddenPartitions;
import dev.skep.semantic.analyzer.PartitionSpec;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.block.Destination;
import dev.skep.semantic.catalog.Materialization;
import dev.skep.semantic.catalog.PartitionNames;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableColumn;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.QueryPlan;
import dev.skep.semantic.plan.Rows;
import dev.skep.semantic.plan.Sink;
import dev.skep.semantic.plan.Target;
import dev.skep.semantic.storage.EffectiveStorage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Binds where the SELECTs of a statement send their rows. */
final class SinkBinder {
  private final BindingContext environment;
  private final List<Sink> sinks = new ArrayList<>();
  private final List<Entity> outputs = new ArrayList<>();

  SinkBinder(BindingContext environment) {
    this.environment = environment;
  }

  /** Whether rows go to the user or an outer query, and are not inserted anywhere. */
  static boolean isResult(AstNode target) {
    return target.child(0).has(AstKind.TOK_TMP_FILE);
  }

  List<Sink> sinks() {
    return List.copyOf(sinks);
  }

  List<Entity> outputs() {
    return List.copyOf(outputs);
  }

  void result(BoundQuery query, List<String> names) {
    sinks.add(new Sink(new Target.Result(names), query.columns(), query.projected()));
  }

  void write(Destination destination, Relation input) {
    if (destination.target().child(0).is(AstKind.TOK_DIR)) {
      intoDirectory(
          destination.target().child(0), new SelectBinder(destination, environment).bind(input));
    } else {
      intoTable(destination, input);
    }
  }

  private void intoDirectory(AstNode directory, BoundQuery query) {
    String path = directory.child(0).stringValue();
    if (path.isBlank()) {
      throw ErrorCode.INVALID_PATH.at(directory.position(), path, "it is empty");
    }
    String location =
        ExpressionBinder.at(
            directory,
            () ->
                AllowedPaths.of(environment.settings())
                    .qualify(directory.has(AstKind.KW_LOCAL) ? Locations.local(path) : path));
    List<Column> columns = query.columns();
    List<Field> schema =
        IntStream.range(0, columns.size())
            .mapToObj(i -> new Field("_col" + i, columns.get(i).type()))
            .toList();
    Target target =
        new Target.IntoDirectory(
            location, FormatClauses.parse(directory.children(), environment.settings()), schema);
    add(new Sink(target, columns, query.projected()), Entity.directory(location), directory);
  }

  private void intoTable(Destination destination, Relation input) {
    AstNode target = destination.target();
    AnalysisContext context = environment.context();
    Table recorded = context.target(target.child(0).child(0));
    Materialization.refuseWrite(recorded, target.child(0).position());
    if (recorded.view() != null) {
      throw ErrorCode.INSERT_MISMATCH.at(
          target.child(0).position(), recorded.name(), "it is a view");
    }
    Table table =
        ExpressionBinder.at(
            target.child(0), () -> EffectiveStorage.toWrite(recorded, context.settings()));
    HiddenPartitions hidden = new HiddenPartitions(table, context.settings());
    Map<TableColumn, Literal> constants = hidden.valuesIn(target.child(0));
    List<String> staticValues =
        HiddenPartitions.exist(table)
            ? List.of()
            : ExpressionBinder.at(
                target, () -> PartitionSpec.in(target.child(0), table, context).staticValues());
    TableRows rows = new TableRows(table, staticValues, constants, target, context);
    BoundQuery query =
        rows.convert(new SelectBinder(rows.withDefaults(destination), environment).bind(input));
    boolean onePartition =
        table.isPartitioned() && staticValues.size() == table.partitionColumns().size();
    Target.Mode mode =
        target.is(AstKind.TOK_INSERT_INTO) ? Target.Mode.APPEND : Target.Mode.OVERWRITE;
    Operator plan = query.plan();
    if (target.has(AstKind.TOK_IFNOTEXISTS)) {
      if (HiddenPartitions.exist(table)) {
        throw ErrorCode.UNSUPPORTED.at(target.position(), "IF NOT EXISTS for an Iceberg partition");
      } else if (!onePartition) {
        throw ErrorCode.INSERT_MISMATCH.at(
            target.position(),
            table.name(),
            "IF NOT EXISTS needs a value for each partition column");
      } else if (context.catalog().findPartition(table, staticValues).isPresent()) {
        mode = Target.Mode.APPEND;
        plan = Rows.empty(query.columns());
      }
    }
    Entity output =
        onePartition
            ? Entity.partition(recorded, PartitionNames.of(table, staticValues))
            : Entity.of(recorded);
    add(
        new Sink(
            new Target.IntoTable(
                table, recorded, mode, staticValues, hidden.onePartition(constants)),
            query.columns(),
            plan),
        output,
        target);
  }

  private void add(Sink sink, Entity output, AstNode written) {
    Target.Stored target = (Target.Stored) sink.target();
    List<Target.Stored> stored = new QueryPlan(List.of(), sinks).storedTargets();
    if (stored.stream().anyMatch(target::collidesWith)) {
      throw ErrorCode.INSERT_MISMATCH.at(
          written.position(),
          output.name(),
          "one statement cannot write twice to a place that it overwrites");
    }
    sinks.add(sink);
    outputs.add(output);
  }
}
