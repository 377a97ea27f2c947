package dev.skep.compiler.optimizer.aggregate;

import dev.skep.compiler.optimizer.analysis.Conditions;
import dev.skep.compiler.optimizer.rule.NodeRule;
import dev.skep.exec.function.Combiner;
import dev.skep.semantic.expression.Case;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.plan.Aggregate;
import dev.skep.semantic.plan.AggregateCall;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.tree.TreeNode;
import java.util.List;

/**
 * {@code sum(CASE WHEN c THEN x END)} becomes {@code sum(x) FILTER (c)}, for the aggregates that
 * skip NULL. Calls then share x, as a partial result or as a DISTINCT argument.
 */
public final class CaseToAggregateFilter implements NodeRule {
  @Override
  public Operator apply(Operator node) {
    if (!(node instanceof Aggregate aggregate)) {
      return node;
    }
    List<AggregateCall> calls = TreeNode.mapAll(aggregate.calls(), CaseToAggregateFilter::rewrite);
    return calls == aggregate.calls()
        ? node
        : new Aggregate(aggregate.keys(), calls, aggregate.seeds(), aggregate.input());
  }

  /**
   * Later rules may compute the argument for all rows, so it must be able to do without its guard.
   */
  private static AggregateCall rewrite(AggregateCall call) {
    if (call.arguments().size() == 1
        && call.arguments().get(0) instanceof Case choice
        && choice.branches().size() == 1
        && choice.otherwise().equals(Literal.nullOf(choice.type()))
        && call.function().combiner() != Combiner.OPAQUE) {
      Case.Branch only = choice.branches().get(0);
      if (Conditions.harmless(only.result())) {
        Expression filter = Expressions.and(call.filter(), only.condition());
        return new AggregateCall(
            call.column(), call.function(), List.of(only.result()), call.distinct(), filter);
      }
    }
    return call;
  }
}
