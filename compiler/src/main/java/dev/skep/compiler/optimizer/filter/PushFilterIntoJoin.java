package dev.skep.compiler.optimizer.filter;

import dev.skep.compiler.optimizer.analysis.Columns;
import dev.skep.compiler.optimizer.analysis.Conjuncts;
import dev.skep.compiler.optimizer.rule.NodeRule;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import dev.skep.semantic.plan.Filter;
import dev.skep.semantic.plan.Join;
import dev.skep.semantic.plan.Operator;
import java.util.List;

/**
 * Moves a filter's terms into an inner join's condition, or to a side of another join whose columns
 * the join never pads with NULL.
 *
 * <pre>
 * Filter(l.a = 1)          LeftJoin
 *   LeftJoin         =>      Filter(l.a = 1)
 *     l                        l
 *     r                      r
 * </pre>
 */
public final class PushFilterIntoJoin implements NodeRule {
  @Override
  public Operator apply(Operator node) {
    if (!(node instanceof Filter filter && filter.input() instanceof Join join)
        || join.kind() == Join.Kind.FULL
        || !join.condition().deterministic()) {
      return node;
    }
    boolean toRight = join.kind() == Join.Kind.RIGHT;
    Conjuncts terms =
        join.kind() == Join.Kind.INNER
            ? Conjuncts.split(filter.condition(), Expression::deterministic)
            : Conjuncts.over(
                filter.condition(), Columns.output(toRight ? join.right() : join.left()));
    if (terms.chosen().isEmpty()) {
      return node;
    } else if (join.kind() == Join.Kind.INNER) {
      Expression pushed = Expressions.and(terms.chosen());
      return terms.filterByRest(join.mapExpressions(own -> Expressions.and(own, pushed)));
    }
    return terms.filterByRest(
        join.withChildren(
            toRight
                ? List.of(join.left(), terms.filterByChosen(join.right()))
                : List.of(terms.filterByChosen(join.left()), join.right())));
  }
}
