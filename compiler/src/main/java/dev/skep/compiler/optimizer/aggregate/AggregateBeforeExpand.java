package dev.skep.compiler.optimizer.aggregate;

import dev.skep.compiler.optimizer.analysis.Columns;
import dev.skep.compiler.optimizer.analysis.RowBounds;
import dev.skep.compiler.optimizer.analysis.Trees;
import dev.skep.compiler.optimizer.rule.NodeRule;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.plan.Aggregate;
import dev.skep.semantic.plan.Expand;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Project;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/**
 * Computes grouping sets from their finest groups, so that groups are multiplied and not rows.
 *
 * <pre>
 * Aggregate(a, b, set; sum(x))          Aggregate(a, b, set; sum(s))
 *   Expand(sets of a, b)          =>      Expand(sets of a, b)
 *     input                                 Aggregate(a, b; s = sum(x))
 *                                             input
 * </pre>
 */
public final class AggregateBeforeExpand implements NodeRule {
  @Override
  public Operator apply(Operator node) {
    if (!(node instanceof Aggregate aggregate && aggregate.input() instanceof Expand expand)
        || expand.projections().size() < 2
        || !Trees.deterministic(aggregate)
        || !Trees.deterministic(expand)
        || !Collections.disjoint(Columns.inExpressions(aggregate), expand.added())) {
      return node;
    }
    Set<Column> keys = Columns.inExpressions(expand);
    keys.addAll(aggregate.keys());
    expand.added().forEach(keys::remove);
    if (keys.isEmpty() || RowBounds.isUnique(expand.input(), keys)) {
      return node;
    }
    TwoStepAggregates steps = TwoStepAggregates.of(aggregate.calls());
    if (steps == null) {
      return node;
    }
    Aggregate finest = new Aggregate(List.copyOf(keys), steps.first(), expand.input());
    return Project.extend(
        steps.results(),
        new Aggregate(
            aggregate.keys(), steps.second(), aggregate.seeds(), expand.withInput(finest)));
  }
}
