package dev.skep.compiler.optimizer.prune;

import dev.skep.compiler.optimizer.analysis.Columns;
import dev.skep.compiler.optimizer.analysis.Trees;
import dev.skep.compiler.optimizer.rule.NodeRule;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.plan.Assignment;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Project;
import java.util.HashMap;
import java.util.Map;

/**
 * Drops a projection that computes nothing, and merges two into one unless a value would then be
 * computed twice. {@link NarrowInputs} puts back the projections that are worth having.
 *
 * <pre>
 * Project(d = c * 2)            Project(d = (a + 1) * 2)
 *   Project(c = a + 1)    =>      input
 *     input
 * </pre>
 */
public final class MergeProjects implements NodeRule {
  @Override
  public Operator apply(Operator node) {
    if (!(node instanceof Project outer)) {
      return node;
    } else if (outer.assignments().stream().allMatch(Assignment::isIdentity)) {
      return outer.input();
    }
    if (!(outer.input() instanceof Project inner) || !Trees.deterministic(inner)) {
      return node;
    }
    Map<Column, Expression> values = Columns.computed(inner);
    Map<Column, Integer> uses = new HashMap<>();
    for (Expression value : outer.expressions()) {
      value.forEach(
          part -> {
            if (part instanceof Column column) {
              uses.merge(column, 1, Integer::sum);
            }
          });
    }
    for (Map.Entry<Column, Expression> each : values.entrySet()) {
      if (uses.getOrDefault(each.getKey(), 0) > 1 && !each.getValue().children().isEmpty()) {
        return node;
      }
    }
    return outer.withInput(inner.input()).mapExpressions(value -> value.substitute(values));
  }
}
