package dev.skep.compiler.optimizer.filter;

import dev.skep.compiler.optimizer.analysis.Columns;
import dev.skep.compiler.optimizer.analysis.Conjuncts;
import dev.skep.compiler.optimizer.rule.NodeRule;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import dev.skep.semantic.plan.Filter;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Union;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Gives each branch of a union its own copy of a filter that is not volatile.
 *
 * <pre>
 * Filter(c)          Union
 *   Union      =>      Filter(c) over x
 *     x                Filter(c) over y
 *     y
 * </pre>
 */
public final class PushFilterThroughUnion implements NodeRule {
  @Override
  public Operator apply(Operator node) {
    if (!(node instanceof Filter filter && filter.input() instanceof Union union)) {
      return node;
    }
    Conjuncts terms = Conjuncts.split(filter.condition(), Expression::deterministic);
    if (terms.chosen().isEmpty()) {
      return node;
    }
    Expression pushed = Expressions.and(terms.chosen());
    List<Operator> branches = new ArrayList<>();
    for (int i = 0; i < union.children().size(); i++) {
      Map<Column, Column> sources = Columns.zip(union.output(), union.sources().get(i));
      branches.add(new Filter(pushed.substitute(sources), union.children().get(i)));
    }
    return terms.filterByRest(union.withChildren(branches));
  }
}
