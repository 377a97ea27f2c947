package dev.skep.compiler.optimizer.limit;

import dev.skep.compiler.optimizer.rule.NodeRule;
import dev.skep.exec.function.WindowFunction;
import dev.skep.exec.function.WindowFunction.Analytic;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Comparison;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.plan.Assignment;
import dev.skep.semantic.plan.Filter;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Project;
import dev.skep.semantic.plan.TopN;
import dev.skep.semantic.plan.Window;
import dev.skep.semantic.plan.WindowCall;
import java.util.List;
import java.util.Set;

/**
 * Under {@code row_number() <= k} or {@code rank() <= k}, a window needs only each partition's
 * first rows, provided that none of its calls looks further. For one row, no window is needed at
 * all.
 *
 * <pre>{@code
 * Filter(r <= 3)                        Filter(r <= 3)
 *   Window(r = rank() by p, o)    =>      Window(r = rank() by p, o)
 *     input                                 TopN(3 and ties, by p, o)
 *                                             input
 * }</pre>
 */
public final class RankFilterToTopN implements NodeRule {
  private static final Set<WindowFunction> LOOK_BACK =
      Set.of(Analytic.ROW_NUMBER, Analytic.RANK, Analytic.DENSE_RANK);

  @Override
  public Operator apply(Operator node) {
    if (!(node instanceof Filter filter && filter.input() instanceof Window window)
        || window.orderBy().isEmpty()
        || window.input() instanceof TopN
        || !window.calls().stream().allMatch(call -> LOOK_BACK.contains(call.function()))) {
      return node;
    }
    for (WindowCall call : window.calls()) {
      long most = upperBound(call.column(), filter.condition());
      if (most < 1
          || most > SortLimitToTopN.MOST_ROWS
          || (call.function() == Analytic.DENSE_RANK && most > 1)) {
        continue;
      }
      boolean withTies = call.function() != Analytic.ROW_NUMBER;
      TopN top = new TopN(window.partitionBy(), window.orderBy(), most, withTies, window.input());
      boolean allFirst =
          most == 1
              && (!withTies
                  || window.calls().stream()
                      .noneMatch(each -> each.function() == Analytic.ROW_NUMBER));
      List<Assignment> ones =
          window.calls().stream()
              .map(each -> new Assignment(each.column(), Literal.of(1)))
              .toList();
      return filter.withInput(allFirst ? Project.extend(ones, top) : window.withInput(top));
    }
    return node;
  }

  private static long upperBound(Column rank, Expression condition) {
    long most = Long.MAX_VALUE;
    for (Expression term : Expressions.conjuncts(condition)) {
      if (term instanceof Comparison test
          && test.left().equals(rank)
          && !test.kind().holds(1)
          && test.right() instanceof Literal literal
          && literal.value() instanceof Integer bound) {
        most = Math.min(most, test.kind().holds(0) ? bound : bound - 1L);
      }
    }
    return most;
  }
}
