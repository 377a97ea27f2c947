package dev.skep.compiler.optimizer.filter;

import dev.skep.compiler.optimizer.rule.NodeRule;
import dev.skep.semantic.expression.Expressions;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.plan.Filter;
import dev.skep.semantic.plan.Operator;

/**
 * Makes two filters one. A volatile inner condition stays apart, because the terms that went on
 * below it would change the rows that it sees.
 *
 * <pre>
 * Filter(a)            Filter(b AND a)
 *   Filter(b)    =>      input
 *     input
 * </pre>
 */
public final class MergeFilters implements NodeRule {
  @Override
  public Operator apply(Operator node) {
    if (!(node instanceof Filter outer)) {
      return node;
    } else if (outer.input() instanceof Filter inner && inner.condition().deterministic()) {
      return Filter.of(Expressions.and(inner.condition(), outer.condition()), inner.input());
    }
    return outer.condition().equals(Literal.TRUE) ? outer.input() : node;
  }
}
