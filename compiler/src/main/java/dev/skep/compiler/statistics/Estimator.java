package dev.skep.compiler.statistics;

import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.plan.Aggregate;
import dev.skep.semantic.plan.AggregateCall;
import dev.skep.semantic.plan.Expand;
import dev.skep.semantic.plan.Filter;
import dev.skep.semantic.plan.Join;
import dev.skep.semantic.plan.Limit;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.OperatorKind;
import dev.skep.semantic.plan.Project;
import dev.skep.semantic.plan.Rows;
import dev.skep.semantic.plan.Scan;
import dev.skep.semantic.plan.SharedPlan;
import dev.skep.semantic.plan.SharedScan;
import dev.skep.semantic.plan.TopN;
import dev.skep.semantic.plan.UnaryNode;
import dev.skep.semantic.plan.Union;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Estimates the outputs of one plan's operators, each once. */
public final class Estimator {
  private static final double ROWS_PER_TABLE_FUNCTION_CALL = 4;

  private final TableFiles files;
  private final Map<Integer, Operator> shared = new HashMap<>();
  private final IdentityHashMap<Operator, Estimate> known = new IdentityHashMap<>();

  public Estimator(TableFiles files, List<SharedPlan> shared) {
    this.files = files;
    shared.forEach(each -> this.shared.put(each.id(), each.plan()));
  }

  public double rows(Operator node) {
    return estimate(node).rows();
  }

  /** The size of the output in memory. */
  public double bytes(Operator node) {
    return rows(node) * estimate(node).width(node.output());
  }

  public double distinct(Operator node, Column column) {
    return Math.min(rows(node), estimate(node).of(column).distinct());
  }

  public Estimate estimate(Operator node) {
    Estimate estimate = known.get(node);
    if (estimate == null) {
      estimate = derive(node);
      known.put(node, estimate);
    }
    return estimate;
  }

  private Estimate derive(Operator node) {
    return switch (OperatorKind.of(node)) {
      case SCAN -> ScanEstimates.of((Scan) node, files);
      case ROWS -> constant((Rows) node);
      case SHARED_SCAN -> shared((SharedScan) node);
      case JOIN -> joined((Join) node);
      case UNION -> united((Union) node);
      case FILTER -> Selectivity.filter(((Filter) node).condition(), input(node));
      case PROJECT -> projected((Project) node, input(node));
      case AGGREGATE -> grouped((Aggregate) node, input(node));
      case EXPAND -> expanded((Expand) node, input(node));
      case LIMIT -> input(node).thinned(((Limit) node).count() / input(node).rows());
      case TOP_N -> top((TopN) node, input(node));
      case GENERATE -> scaled(node, ROWS_PER_TABLE_FUNCTION_CALL);
      case WINDOW, SORT, DISTRIBUTE, TRANSFORM -> scaled(node, 1);
    };
  }

  private Estimate input(Operator node) {
    return estimate(((UnaryNode) node).input());
  }

  private Estimate shared(SharedScan scan) {
    Estimate source = estimate(Objects.requireNonNull(shared.get(scan.id())));
    return new Estimate(source.rows(), renamed(source, scan.sources(), scan.output()));
  }

  private Estimate joined(Join join) {
    return JoinEstimates.of(join, estimate(join.left()), estimate(join.right()));
  }

  private static Estimate projected(Project project, Estimate input) {
    Map<Column, ColumnEstimate> columns = new HashMap<>();
    project.assignments().forEach(each -> columns.put(each.column(), input.of(each.value())));
    return new Estimate(input.rows(), columns);
  }

  private static Estimate top(TopN top, Estimate input) {
    return input.thinned(top.count() * input.groups(top.partitionBy()) / input.rows());
  }

  /** Nothing is known of the columns that the operator adds. */
  private Estimate scaled(Operator node, double factor) {
    Estimate result = new Estimate(input(node).rows() * factor, input(node).columns());
    return new Estimate(result.rows(), renamed(result, node.output(), node.output()));
  }

  private static Estimate constant(Rows rows) {
    ColumnEstimate.Origin origin = new ColumnEstimate.Origin(Math.max(1, rows.rows().size()));
    Map<Column, ColumnEstimate> columns = new HashMap<>();
    for (int i = 0; i < rows.output().size(); i++) {
      int index = i;
      Column column = rows.output().get(i);
      Stream<?> values = rows.rows().stream().map(row -> row.get(index));
      columns.put(column, ColumnEstimate.ofValues(values, column.type(), origin));
    }
    return new Estimate(origin.rows(), columns);
  }

  private Estimate united(Union union) {
    double rows = 0;
    Map<Column, ColumnEstimate> columns = new HashMap<>();
    for (int i = 0; i < union.children().size(); i++) {
      Estimate branch = estimate(union.children().get(i));
      rows += branch.rows();
      renamed(branch, union.sources().get(i), union.output())
          .forEach((column, values) -> columns.merge(column, values, ColumnEstimate::unitedWith));
    }
    ColumnEstimate.Origin origin = new ColumnEstimate.Origin(rows);
    columns.replaceAll((column, values) -> values.withOrigin(origin));
    return new Estimate(rows, columns);
  }

  private static Estimate grouped(Aggregate aggregate, Estimate input) {
    double groups = input.groups(aggregate.keys());
    ColumnEstimate.Origin origin = new ColumnEstimate.Origin(groups);
    Map<Column, ColumnEstimate> columns = new HashMap<>();
    for (Column key : aggregate.keys()) {
      columns.put(key, input.of(key).withOrigin(origin));
    }
    for (AggregateCall call : aggregate.calls()) {
      columns.put(call.column(), ColumnEstimate.opaque(groups, call.column().type(), origin));
    }
    return new Estimate(groups, columns);
  }

  private static Estimate expanded(Expand expand, Estimate input) {
    Map<Column, ColumnEstimate> added = new HashMap<>();
    for (List<Expression> projection : expand.projections()) {
      for (int i = 0; i < projection.size(); i++) {
        added.merge(expand.added().get(i), input.of(projection.get(i)), ColumnEstimate::unitedWith);
      }
    }
    return input.with(input.rows() * expand.projections().size(), added);
  }

  private static Map<Column, ColumnEstimate> renamed(
      Estimate source, List<Column> from, List<Column> to) {
    Map<Column, ColumnEstimate> columns = new HashMap<>();
    for (int i = 0; i < from.size(); i++) {
      columns.put(to.get(i), source.of(from.get(i)));
    }
    return columns;
  }
}
