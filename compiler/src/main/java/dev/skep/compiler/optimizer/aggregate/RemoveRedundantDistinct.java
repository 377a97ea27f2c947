package dev.skep.compiler.optimizer.aggregate;

import dev.skep.compiler.optimizer.analysis.RowBounds;
import dev.skep.compiler.optimizer.analysis.Trees;
import dev.skep.compiler.optimizer.rule.NodeRule;
import dev.skep.semantic.plan.Aggregate;
import dev.skep.semantic.plan.Join;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Project;
import dev.skep.semantic.plan.Union;
import java.util.List;
import java.util.Set;

/**
 * Drops a DISTINCT over rows that are distinct already, and one that feeds a consumer to which
 * repeated rows are all the same: another DISTINCT, or the right side of a semi, anti or mark join.
 *
 * <pre>
 * SemiJoin(a = b)          SemiJoin(a = b)
 *   left             =>      left
 *   Aggregate(b)             right
 *     right
 * </pre>
 */
public final class RemoveRedundantDistinct implements NodeRule {
  @Override
  public Operator apply(Operator node) {
    if (node instanceof Join join && !join.kind().outputsRight()) {
      Operator right = withRepeats(join.right());
      return right == join.right() ? node : join.withChildren(List.of(join.left(), right));
    }
    if (node instanceof Aggregate distinct && isDistinct(distinct)) {
      return RowBounds.isUnique(distinct.input(), Set.copyOf(distinct.keys()))
          ? distinct.input()
          : distinct.mapChildren(RemoveRedundantDistinct::withRepeats);
    }
    return node;
  }

  private static Operator withRepeats(Operator node) {
    if (node instanceof Aggregate distinct && isDistinct(distinct)) {
      return distinct.input();
    }
    return (node instanceof Union || node instanceof Project) && Trees.deterministic(node)
        ? node.mapChildren(RemoveRedundantDistinct::withRepeats)
        : node;
  }

  private static boolean isDistinct(Aggregate aggregate) {
    return aggregate.calls().isEmpty() && aggregate.seeds().isEmpty();
  }
}
