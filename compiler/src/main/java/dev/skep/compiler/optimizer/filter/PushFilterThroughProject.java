package dev.skep.compiler.optimizer.filter;

import dev.skep.compiler.optimizer.analysis.Columns;
import dev.skep.compiler.optimizer.analysis.Conjuncts;
import dev.skep.compiler.optimizer.analysis.Trees;
import dev.skep.compiler.optimizer.rule.NodeRule;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import dev.skep.semantic.plan.Filter;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Project;
import java.util.Map;

/**
 * Moves a filter below a projection that is not volatile, with the projection's values in it.
 *
 * <pre>
 * Filter(c > 1)                 Project(c = a + 1)
 *   Project(c = a + 1)    =>      Filter(a + 1 > 1)
 *     input                         input
 * </pre>
 */
public final class PushFilterThroughProject implements NodeRule {
  /** Projections that each use a column twice would otherwise double a term at every level. */
  private static final int MOST_NODES = 200;

  @Override
  public Operator apply(Operator node) {
    if (!(node instanceof Filter filter && filter.input() instanceof Project project)
        || !Trees.deterministic(project)) {
      return node;
    }
    Map<Column, Expression> values = Columns.computed(project);
    Conjuncts terms =
        Conjuncts.split(
            filter.condition(), term -> term.deterministic() && staysSmall(term, values));
    if (terms.chosen().isEmpty()) {
      return node;
    }
    Expression pushed = Expressions.and(terms.chosen()).substitute(values);
    return terms.filterByRest(project.withInput(Filter.of(pushed, project.input())));
  }

  private static boolean staysSmall(Expression term, Map<Column, Expression> values) {
    int before = Trees.size(term);
    int after = Trees.size(term.substitute(values));
    return after <= Math.max(before, MOST_NODES);
  }
}
