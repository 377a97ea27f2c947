package dev.skep.compiler.optimizer.join;

import dev.skep.compiler.optimizer.analysis.Conjuncts;
import dev.skep.compiler.optimizer.rule.NodeRule;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.expression.Not;
import dev.skep.semantic.plan.Assignment;
import dev.skep.semantic.plan.Filter;
import dev.skep.semantic.plan.Join;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Project;
import java.util.List;

/**
 * A filter on a join's mark, or on its negation, makes it a semi or an anti join.
 *
 * <pre>
 * Filter(m)              SemiJoin
 *   MarkJoin(m)    =>      left
 *     left                 right
 *     right
 * </pre>
 */
public final class MarkToSemiJoin implements NodeRule {
  @Override
  public Operator apply(Operator node) {
    if (!(node instanceof Filter filter && filter.input() instanceof Join join)
        || join.mark() == null) {
      return node;
    }
    Column mark = join.mark();
    for (boolean matched : List.of(true, false)) {
      Expression test = matched ? mark : new Not(mark);
      Conjuncts terms = Conjuncts.split(filter.condition(), test::equals);
      if (!terms.chosen().isEmpty()) {
        Join.Kind kind = matched ? Join.Kind.SEMI : Join.Kind.ANTI;
        return terms.filterByRest(
            Project.extend(
                List.of(new Assignment(mark, Literal.of(matched))),
                new Join(kind, join.left(), join.right(), join.condition())));
      }
    }
    return node;
  }
}
