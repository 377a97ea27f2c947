package dev.skep.hooks;

import dev.skep.exec.format.RowAction;
import dev.skep.exec.format.ScanField;
import dev.skep.hooks.ColumnLineage.Derivation;
import dev.skep.hooks.ColumnLineage.Origin;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.plan.Aggregate;
import dev.skep.semantic.plan.AggregateCall;
import dev.skep.semantic.plan.Assignment;
import dev.skep.semantic.plan.Expand;
import dev.skep.semantic.plan.Generate;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.OperatorKind;
import dev.skep.semantic.plan.PlanSubquery;
import dev.skep.semantic.plan.Project;
import dev.skep.semantic.plan.QueryPlan;
import dev.skep.semantic.plan.Scan;
import dev.skep.semantic.plan.SharedScan;
import dev.skep.semantic.plan.Sink;
import dev.skep.semantic.plan.Target;
import dev.skep.semantic.plan.Transform;
import dev.skep.semantic.plan.Union;
import dev.skep.semantic.plan.Window;
import dev.skep.semantic.plan.WindowCall;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Follows columns from the scans of a plan up to its sinks. */
final class LineageTracer {
  private final QueryPlan plan;
  private final Map<Column, Set<Origin>> origins = new HashMap<>();

  LineageTracer(QueryPlan plan) {
    this.plan = plan;
  }

  List<ColumnLineage> trace() {
    plan.shared().forEach(shared -> visit(shared.plan()));
    List<ColumnLineage> lineage = new ArrayList<>();
    for (Sink sink : plan.sinks()) {
      if (sink.target() instanceof Target.Changes changes
          && changes.actions().equals(Set.of(RowAction.DELETE))) {
        continue;
      }
      visit(sink.input());
      List<String> names = sink.target().columnNames();
      for (int i = 0; i < names.size(); i++) {
        lineage.add(
            new ColumnLineage(
                name(sink.target()), names.get(i), List.copyOf(originsOf(sink.columns().get(i)))));
      }
    }
    return lineage;
  }

  private static String name(Target target) {
    return target instanceof Target.Stored stored ? stored.name() : ColumnLineage.RESULT;
  }

  private void visit(Operator operator) {
    operator.children().forEach(this::visit);
    origins.putAll(
        switch (OperatorKind.of(operator)) {
          case SCAN -> scanned((Scan) operator);
          case SHARED_SCAN -> chosen(operator.output(), List.of(((SharedScan) operator).sources()));
          case UNION -> chosen(operator.output(), ((Union) operator).sources());
          case EXPAND -> chosen(((Expand) operator).added(), ((Expand) operator).projections());
          case PROJECT ->
              each(
                  ((Project) operator).assignments(),
                  Assignment::column,
                  each -> derive(List.of(each.value()), Derivation.IDENTITY));
          case AGGREGATE ->
              each(
                  ((Aggregate) operator).calls(),
                  AggregateCall::column,
                  call -> derive(call.arguments(), Derivation.AGGREGATION));
          case WINDOW ->
              each(
                  ((Window) operator).calls(),
                  WindowCall::column,
                  call -> derive(call.arguments(), Derivation.AGGREGATION));
          case GENERATE ->
              made(((Generate) operator).generated(), ((Generate) operator).arguments());
          case TRANSFORM -> made(operator.output(), ((Transform) operator).arguments());
          case ROWS, JOIN, FILTER, SORT, TOP_N, LIMIT, DISTRIBUTE -> Map.of();
        });
  }

  private static Map<Column, Set<Origin>> scanned(Scan scan) {
    Map<Column, Set<Origin>> found = new HashMap<>();
    for (int i = 0; i < scan.output().size(); i++) {
      ScanField.Source source = scan.fields().get(i).source();
      if (source == ScanField.Source.POSITION || source == ScanField.Source.LAYOUT) {
        continue;
      }
      String name = scan.fields().get(i).field().name();
      found.put(
          scan.output().get(i), Set.of(new Origin(scan.table().name(), name, Derivation.IDENTITY)));
    }
    return found;
  }

  /** Each alternative holds a value for every column. */
  private Map<Column, Set<Origin>> chosen(
      List<Column> columns, List<? extends List<? extends Expression>> alternatives) {
    Map<Column, Set<Origin>> found = new HashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      List<Expression> values = new ArrayList<>();
      for (List<? extends Expression> alternative : alternatives) {
        values.add(alternative.get(i));
      }
      found.put(columns.get(i), derive(values, Derivation.IDENTITY));
    }
    return found;
  }

  /** Every column may depend on every argument. */
  private Map<Column, Set<Origin>> made(
      List<Column> columns, List<? extends Expression> arguments) {
    return each(columns, column -> column, column -> derive(arguments, Derivation.TRANSFORMATION));
  }

  private static <T> Map<Column, Set<Origin>> each(
      List<T> definitions, Function<T, Column> column, Function<T, Set<Origin>> origins) {
    Map<Column, Set<Origin>> found = new HashMap<>();
    definitions.forEach(each -> found.put(column.apply(each), origins.apply(each)));
    return found;
  }

  private Set<Origin> derive(List<? extends Expression> values, Derivation atLeast) {
    Set<Origin> found = new LinkedHashSet<>();
    for (Expression value : values) {
      value.forEach(
          node -> {
            if (node instanceof PlanSubquery subquery) {
              visit(subquery.plan());
            }
          });
      Derivation step = value instanceof Column ? Derivation.IDENTITY : Derivation.TRANSFORMATION;
      for (Column used : value.columns()) {
        for (Origin origin : originsOf(used)) {
          Derivation most = Collections.max(List.of(origin.derivation(), step, atLeast));
          found.add(new Origin(origin.table(), origin.column(), most));
        }
      }
    }
    return found;
  }

  private Set<Origin> originsOf(Column column) {
    return origins.getOrDefault(column, Set.of());
  }
}
