package dev.skep.compiler.optimizer.join;

import dev.skep.compiler.optimizer.analysis.RowBounds;
import dev.skep.compiler.optimizer.rule.NodeRule;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.plan.Join;
import dev.skep.semantic.plan.Limit;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Rows;
import java.util.List;

/**
 * Drops a cross join with one row of no columns, and the check of a single join that cannot fail.
 * Where only the existence of a right row matters, one is enough.
 *
 * <pre>
 * SemiJoin(TRUE)          SemiJoin(TRUE)
 *   left            =>      left
 *   right                   Limit(1)
 *                             right
 * </pre>
 */
public final class SimplifyJoins implements NodeRule {
  @Override
  public Operator apply(Operator node) {
    if (!(node instanceof Join join)) {
      return node;
    } else if (join.kind() == Join.Kind.SINGLE && RowBounds.matchesOnce(join)) {
      return new Join(Join.Kind.LEFT, join.left(), join.right(), join.condition());
    } else if (!join.condition().equals(Literal.TRUE)) {
      return node;
    } else if (join.kind() == Join.Kind.INNER) {
      return isUnit(join.right()) ? join.left() : isUnit(join.left()) ? join.right() : node;
    } else if (!join.kind().outputsRight() && !RowBounds.atMost(1, join.right())) {
      return join.withChildren(List.of(join.left(), new Limit(0, 1, join.right())));
    }
    return node;
  }

  private static boolean isUnit(Operator node) {
    return node instanceof Rows rows && rows.output().isEmpty() && rows.rows().size() == 1;
  }
}
