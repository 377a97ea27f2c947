package dev.skep.hooks;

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
    if (operator instanceof Scan scan) {
      for (int i = 0; i < scan.output().size(); i++) {
        String name = scan.fields().get(i).field().name();
        origins.put(
            scan.output().get(i),
            Set.of(new Origin(scan.table().name(), name, Derivation.IDENTITY)));
      }
    } else if (operator instanceof SharedScan scan) {
      defineEach(scan.output(), List.of(scan.sources()));
    } else if (operator instanceof Union union) {
      defineEach(union.output(), union.sources());
    } else if (operator instanceof Expand expand) {
      defineEach(expand.added(), expand.projections());
    } else if (operator instanceof Project project) {
      for (Assignment each : project.assignments()) {
        define(each.column(), List.of(each.value()), Derivation.IDENTITY);
      }
    } else if (operator instanceof Aggregate aggregate) {
      for (AggregateCall call : aggregate.calls()) {
        define(call.column(), call.arguments(), Derivation.AGGREGATION);
      }
    } else if (operator instanceof Window window) {
      for (WindowCall call : window.calls()) {
        define(call.column(), call.arguments(), Derivation.AGGREGATION);
      }
    } else if (operator instanceof Generate generate) {
      for (Column column : generate.generated()) {
        define(column, generate.arguments(), Derivation.TRANSFORMATION);
      }
    } else if (operator instanceof Transform transform) {
      for (Column column : transform.output()) {
        define(column, transform.arguments(), Derivation.TRANSFORMATION);
      }
    }
  }

  /** Each alternative holds a value for every column. */
  private void defineEach(
      List<Column> columns, List<? extends List<? extends Expression>> alternatives) {
    for (int i = 0; i < columns.size(); i++) {
      List<Expression> values = new ArrayList<>();
      for (List<? extends Expression> alternative : alternatives) {
        values.add(alternative.get(i));
      }
      define(columns.get(i), values, Derivation.IDENTITY);
    }
  }

  private void define(Column column, List<? extends Expression> values, Derivation atLeast) {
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
    origins.put(column, found);
  }

  private Set<Origin> originsOf(Column column) {
    return origins.getOrDefault(column, Set.of());
  }
}
