package dev.skep.compiler.optimizer.subquery;

import dev.skep.compiler.optimizer.analysis.Aggregates;
import dev.skep.semantic.expression.Cast;
import dev.skep.semantic.expression.Coalesce;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Comparison;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import dev.skep.semantic.expression.IsNull;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.expression.Or;
import dev.skep.semantic.plan.Aggregate;
import dev.skep.semantic.plan.AggregateCall;
import dev.skep.semantic.plan.Join;
import dev.skep.semantic.plan.Operator;
import java.util.ArrayList;
import java.util.List;

/**
 * The counts and extremes of an uncorrelated subquery's values. They decide {@code x < ANY}, and
 * whether {@code x IN} is NULL, without comparing each outer row with each value.
 */
record ValueSummary(Comparison test, Column rows, Column values, Column least, Column greatest) {
  /** Joins the summary to the outer rows. The test's right operand is the subquery's value. */
  static ValueSummary join(Operator plan, Comparison test, OuterRows outer) {
    AggregateCall rows = Aggregates.call("count");
    AggregateCall values = Aggregates.call("count", test.right());
    AggregateCall least = Aggregates.call("min", test.right());
    AggregateCall greatest = Aggregates.call("max", test.right());
    Aggregate summary = new Aggregate(List.of(), List.of(rows, values, least, greatest), plan);
    outer.join(Join.Kind.INNER, summary, null);
    return new ValueSummary(
        test, rows.column(), values.column(), least.column(), greatest.column());
  }

  /** For any test but equality. Never NULL. */
  Expression someValuePasses() {
    List<Expression> extremes = new ArrayList<>();
    if (test.kind().holds(1)) {
      extremes.add(new Comparison(test.kind(), test.left(), Cast.to(test.left().type(), least)));
    }
    if (test.kind().holds(-1)) {
      extremes.add(new Comparison(test.kind(), test.left(), Cast.to(test.left().type(), greatest)));
    }
    return new Coalesce(List.of(Expressions.or(extremes), Literal.FALSE));
  }

  Expression someTestIsNull() {
    return new Or(
        List.of(
            new Comparison(Comparison.Kind.LESS, values, rows),
            Expressions.and(
                new Comparison(Comparison.Kind.GREATER, rows, Literal.of(0L)),
                new IsNull(test.left()))));
  }
}
