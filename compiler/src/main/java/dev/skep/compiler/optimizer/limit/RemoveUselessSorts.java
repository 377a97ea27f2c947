package dev.skep.compiler.optimizer.limit;

import dev.skep.compiler.optimizer.analysis.Trees;
import dev.skep.compiler.optimizer.rule.PlanRule;
import dev.skep.exec.function.Combiner;
import dev.skep.semantic.plan.Aggregate;
import dev.skep.semantic.plan.Expand;
import dev.skep.semantic.plan.Filter;
import dev.skep.semantic.plan.Join;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Project;
import dev.skep.semantic.plan.QueryPlan;
import dev.skep.semantic.plan.Sort;
import dev.skep.semantic.plan.TopN;
import dev.skep.semantic.plan.Union;

/**
 * Drops a sort whose order is lost before anything can see it. Scripts rely on a subquery's order
 * in collect_list, in windows and in volatile functions, so it stays under those.
 *
 * <pre>
 * Aggregate(sum(a))          Aggregate(sum(a))
 *   Sort(b)            =>      input
 *     input
 * </pre>
 */
public final class RemoveUselessSorts implements PlanRule {
  @Override
  public QueryPlan apply(QueryPlan plan) {
    return Trees.map(plan, tree -> visit(tree, true));
  }

  private static Operator visit(Operator node, boolean orderMatters) {
    if (node instanceof Sort sort && !orderMatters) {
      return visit(sort.input(), false);
    }
    boolean below = !Trees.deterministic(node) || inputOrderMatters(node, orderMatters);
    return node.mapChildren(input -> visit(input, below));
  }

  private static boolean inputOrderMatters(Operator node, boolean orderMatters) {
    if (node instanceof Aggregate aggregate) {
      return !aggregate.calls().stream()
          .allMatch(call -> call.function().combiner() != Combiner.OPAQUE);
    } else if (node instanceof Project
        || node instanceof Filter
        || node instanceof Union
        || node instanceof Expand) {
      return orderMatters;
    }
    return !(node instanceof Join || node instanceof Sort || node instanceof TopN);
  }
}
