package dev.skep.compiler.optimizer.limit;

import dev.skep.compiler.optimizer.analysis.RowBounds;
import dev.skep.compiler.optimizer.analysis.Trees;
import dev.skep.compiler.optimizer.rule.NodeRule;
import dev.skep.semantic.plan.Join;
import dev.skep.semantic.plan.Limit;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Project;
import dev.skep.semantic.plan.Union;

/**
 * Moves a limit below a projection. Below a union or a left join it adds one, since so many rows of
 * each branch, or of the left side, are enough.
 *
 * <pre>
 * Limit(3)          Limit(3)
 *   Union     =>      Union
 *     x                 Limit(3) over x
 *     y                 Limit(3) over y
 * </pre>
 */
public final class PushLimitDown implements NodeRule {
  @Override
  public Operator apply(Operator node) {
    if (!(node instanceof Limit limit)) {
      return node;
    } else if (limit.input() instanceof Project project && Trees.deterministic(project)) {
      return project.withInput(limit.withInput(project.input()));
    }
    long needed = limit.offset() + limit.count();
    if (needed <= 0) {
      return node;
    } else if (limit.input() instanceof Union) {
      return limit.mapChildren(union -> union.mapChildren(branch -> limited(needed, branch)));
    } else if (limit.input() instanceof Join join && join.kind() == Join.Kind.LEFT) {
      return limit.mapChildren(
          input -> input.mapChildren(side -> side == join.left() ? limited(needed, side) : side));
    }
    return node;
  }

  private static Operator limited(long count, Operator input) {
    return RowBounds.atMost(count, input) ? input : new Limit(0, count, input);
  }
}
