package dev.skep.compiler.optimizer.join;

import dev.skep.compiler.optimizer.analysis.Columns;
import dev.skep.compiler.optimizer.analysis.Nulls;
import dev.skep.compiler.optimizer.rule.NodeRule;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.plan.Filter;
import dev.skep.semantic.plan.Join;
import dev.skep.semantic.plan.Operator;

/**
 * An outer join need not pad rows with NULLs that a filter or a join above it then drops.
 *
 * <pre>
 * Filter(r.b > 2)          Filter(r.b > 2)
 *   LeftJoin         =>      InnerJoin
 *     l                        l
 *     r                        r
 * </pre>
 */
public final class OuterToInnerJoin implements NodeRule {
  @Override
  public Operator apply(Operator node) {
    if (node instanceof Filter filter) {
      return filter.mapChildren(input -> tighten(input, filter.condition()));
    } else if (node instanceof Join join && !join.condition().equals(Literal.TRUE)) {
      return join.mapChildren(
          side -> {
            boolean kept =
                side == join.left()
                    ? join.kind().keepsUnmatchedLeft()
                    : join.kind().keepsUnmatchedRight();
            return kept ? side : tighten(side, join.condition());
          });
    }
    return node;
  }

  private static Operator tighten(Operator node, Expression condition) {
    if (!(node instanceof Join join)) {
      return node;
    }
    boolean padsLeft = join.kind().keepsUnmatchedRight();
    boolean padsRight = join.kind() == Join.Kind.LEFT || join.kind() == Join.Kind.FULL;
    if (padsLeft || padsRight) {
      padsLeft = padsLeft && !Nulls.rejected(condition, Columns.output(join.left()));
      padsRight = padsRight && !Nulls.rejected(condition, Columns.output(join.right()));
      Join.Kind kind =
          padsLeft
              ? (padsRight ? Join.Kind.FULL : Join.Kind.RIGHT)
              : (padsRight ? Join.Kind.LEFT : Join.Kind.INNER);
      if (kind != join.kind()) {
        return new Join(kind, join.left(), join.right(), join.condition());
      }
    }
    return join.mapChildren(
        side ->
            side == join.left() || join.kind().outputsRight() ? tighten(side, condition) : side);
  }
}
