package dev.skep.compiler.optimizer.subquery;

import dev.skep.compiler.optimizer.analysis.Aggregates;
import dev.skep.compiler.optimizer.analysis.Columns;
import dev.skep.compiler.optimizer.analysis.Trees;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.function.CallSite;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.value.Values;
import dev.skep.semantic.expression.Case;
import dev.skep.semantic.expression.Coalesce;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import dev.skep.semantic.expression.IsNull;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.plan.Aggregate;
import dev.skep.semantic.plan.AggregateCall;
import dev.skep.semantic.plan.Filter;
import dev.skep.semantic.plan.Join;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Project;
import dev.skep.semantic.plan.UnaryNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A correlated subquery that is a global aggregate under projections and filters. Only the groups
 * that have rows are computed and joined. An outer row without one gets what the aggregates give
 * for no rows, such as a count of zero, and the projections and filters are evaluated after that.
 *
 * @param values for each of the subquery's columns, its value over the joined rows
 * @param passes whether the filters let the row through
 */
record AggregatedRow(Map<Column, Expression> values, Expression passes) {
  /** Joins the plan to the outer rows if it has this shape, and else gives null. */
  static @Nullable AggregatedRow join(Operator plan, OuterRows outer, Settings settings) {
    if (plan instanceof Aggregate aggregate && aggregate.keys().isEmpty()) {
      return joinGroups(aggregate, outer, settings);
    }
    if (!(plan instanceof Project || plan instanceof Filter) || !Trees.deterministic(plan)) {
      return null;
    }
    AggregatedRow below = join(((UnaryNode) plan).input(), outer, settings);
    if (below == null) {
      return null;
    }
    Operator above = plan.mapExpressions(expression -> expression.substitute(below.values));
    if (above instanceof Filter filter) {
      return new AggregatedRow(below.values, Expressions.and(below.passes, filter.condition()));
    }
    return new AggregatedRow(Columns.computed((Project) above), below.passes);
  }

  Expression valueOrNull(Expression value) {
    Expression result = value.substitute(values);
    return passes.equals(Literal.TRUE)
        ? result
        : Case.ifElse(passes, result, Literal.nullOf(result.type()));
  }

  Expression exists() {
    return new Coalesce(List.of(passes, Literal.FALSE));
  }

  private static AggregatedRow joinGroups(Aggregate aggregate, OuterRows outer, Settings settings) {
    Map<Column, Expression> values = new HashMap<>();
    if (!outer.isUsedBy(aggregate)) {
      outer.join(Join.Kind.INNER, aggregate, null);
      return new AggregatedRow(values, Literal.TRUE);
    }
    AggregateCall rows = Aggregates.call("count");
    for (AggregateCall call : aggregate.calls()) {
      Literal empty = overNoRows(call, settings);
      if (empty.value() != null) {
        values.put(call.column(), Case.ifElse(new IsNull(rows.column()), empty, call.column()));
      }
    }
    List<AggregateCall> calls = Operator.concat(aggregate.calls(), List.of(rows));
    outer.join(Join.Kind.LEFT, new Aggregate(List.of(), calls, List.of(), aggregate.input()), null);
    return new AggregatedRow(values, Literal.TRUE);
  }

  private static Literal overNoRows(AggregateCall call, Settings settings) {
    Map<Integer, Object> constants = Literal.constantsAmong(call.arguments());
    CallSite site = new CallSite(call.function(), constants, settings, new Warnings(false), 0);
    Object result = call.function().accumulators(site).get().result();
    return new Literal(Values.retain(result), call.column().type());
  }
}
