package dev.skep.compiler.optimizer.filter;

import dev.skep.compiler.optimizer.analysis.Conjuncts;
import dev.skep.compiler.optimizer.analysis.Trees;
import dev.skep.compiler.optimizer.rule.NodeRule;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.plan.Aggregate;
import dev.skep.semantic.plan.Distribute;
import dev.skep.semantic.plan.Expand;
import dev.skep.semantic.plan.Filter;
import dev.skep.semantic.plan.Generate;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Sort;
import dev.skep.semantic.plan.TopN;
import dev.skep.semantic.plan.UnaryNode;
import dev.skep.semantic.plan.Window;
import java.util.HashSet;
import java.util.List;

/**
 * Moves a filter below an operator with one input, if it drops whole groups or partitions there, or
 * input rows with all that is made of them.
 *
 * <pre>
 * Filter(k > 1)                   Aggregate(k; sum(x))
 *   Aggregate(k; sum(x))    =>      Filter(k > 1)
 *     input                           input
 * </pre>
 */
public final class PushFilterDown implements NodeRule {
  @Override
  public Operator apply(Operator node) {
    if (!(node instanceof Filter filter && filter.input() instanceof UnaryNode below)) {
      return node;
    }
    List<Column> passable = passable(below);
    if (passable.isEmpty() || !Trees.deterministic(below)) {
      return node;
    }
    Conjuncts terms = Conjuncts.over(filter.condition(), new HashSet<>(passable));
    return terms.chosen().isEmpty()
        ? node
        : terms.filterByRest(below.withInput(terms.filterByChosen(below.input())));
  }

  /**
   * The columns on which a filter may pass. A seeded group would come back after it was dropped.
   */
  private static List<Column> passable(UnaryNode node) {
    if (node instanceof Aggregate aggregate) {
      return aggregate.seeds().isEmpty() ? aggregate.keys() : List.of();
    } else if (node instanceof Window window) {
      return window.partitionBy();
    } else if (node instanceof TopN top) {
      return top.partitionBy();
    }
    boolean rowByRow =
        node instanceof Sort
            || node instanceof Distribute
            || node instanceof Expand
            || node instanceof Generate;
    return rowByRow ? node.input().output() : List.of();
  }
}
