package dev.skep.compiler.optimizer.filter;

import dev.skep.compiler.optimizer.analysis.Columns;
import dev.skep.compiler.optimizer.analysis.Conjuncts;
import dev.skep.compiler.optimizer.rule.NodeRule;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.plan.Join;
import dev.skep.semantic.plan.Operator;

/**
 * Moves the terms of a join's condition that use one side to that side, unless the join keeps that
 * side's unmatched rows.
 *
 * <pre>
 * LeftJoin(l.k = r.k AND r.b = 1)          LeftJoin(l.k = r.k)
 *   l                                =>      l
 *   r                                        Filter(r.b = 1)
 *                                              r
 * </pre>
 */
public final class PushJoinCondition implements NodeRule {
  @Override
  public Operator apply(Operator node) {
    if (!(node instanceof Join join) || join.condition().equals(Literal.TRUE)) {
      return node;
    }
    Conjuncts right = split(join.condition(), join.right(), join.kind().keepsUnmatchedRight());
    Conjuncts left =
        split(Expressions.and(right.rest()), join.left(), join.kind().keepsUnmatchedLeft());
    if (left.chosen().isEmpty() && right.chosen().isEmpty()) {
      return node;
    }
    return new Join(
        join.kind(),
        left.filterByChosen(join.left()),
        right.filterByChosen(join.right()),
        Expressions.and(left.rest()),
        join.mark());
  }

  private static Conjuncts split(Expression condition, Operator side, boolean keepsUnmatched) {
    return keepsUnmatched
        ? Conjuncts.split(condition, term -> false)
        : Conjuncts.over(condition, Columns.output(side));
  }
}
