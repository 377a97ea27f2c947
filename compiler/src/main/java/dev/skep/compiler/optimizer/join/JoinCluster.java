package dev.skep.compiler.optimizer.join;

import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import dev.skep.semantic.plan.Filter;
import dev.skep.semantic.plan.Join;
import dev.skep.semantic.plan.Operator;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Joins and filters that lie on one another, taken apart. The inputs of inner joins can be joined
 * in any order. The right side of a left, semi, anti or mark join is attached, by that same join,
 * to any set of inputs that has the columns its condition needs.
 */
final class JoinCluster {
  /** Sets of inputs are the bits of a long. */
  private static final int MOST_INPUTS = 62;

  /**
   * @param attachment the join whose right side this is, or null for an input of an inner join
   * @param anchor for an attachment, an input on its left
   */
  record Input(Operator plan, @Nullable Join attachment, int anchor) {}

  private final List<Input> inputs = new ArrayList<>();
  private final List<Expression> conditions = new ArrayList<>();
  private int joins;

  JoinCluster(Operator root) {
    add(root);
  }

  List<Input> inputs() {
    return inputs;
  }

  /** The terms of the filters and of the inner joins' conditions. */
  List<Expression> conditions() {
    return conditions;
  }

  private void add(Operator node) {
    if (node instanceof Filter filter
        && isMovable(filter.input())
        && filter.condition().deterministic()) {
      add(filter.input());
      conditions.addAll(Expressions.conjuncts(filter.condition()));
    } else if (node instanceof Join written && isMovable(written)) {
      joins++;
      Join join =
          written.kind() == Join.Kind.RIGHT
              ? new Join(
                  Join.Kind.LEFT,
                  /* left= */ written.right(),
                  /* right= */ written.left(),
                  written.condition())
              : written;
      int anchor = inputs.size();
      add(join.left());
      if (join.kind() == Join.Kind.INNER) {
        add(join.right());
        conditions.addAll(Expressions.conjuncts(join.condition()));
      } else {
        inputs.add(new Input(join.right(), join, anchor));
      }
    } else {
      inputs.add(new Input(node, null, -1));
    }
  }

  /** A single join stays, since it could fail on rows that an earlier join would have dropped. */
  private boolean isMovable(Operator node) {
    return node instanceof Join join
        && join.kind() != Join.Kind.FULL
        && join.kind() != Join.Kind.SINGLE
        && join.condition().deterministic()
        && joins < MOST_INPUTS - 1;
  }
}
