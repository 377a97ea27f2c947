package dev.skep.semantic.plan;

import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.tree.TreeNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A logical operator. Inputs are matched by column id, never by place. Inside a subquery an
 * expression may also use columns of the queries around it.
 */
public sealed interface Operator extends TreeNode<Operator>
    permits Scan, Rows, SharedScan, Join, Union, UnaryNode {
  List<Column> output();

  /** This operator with each of its own expressions rewritten as a whole. */
  default Operator mapExpressions(UnaryOperator<Expression> rewrite) {
    return this;
  }

  /** This operator's own expressions, without the plain columns that are its keys. */
  default List<Expression> expressions() {
    List<Expression> expressions = new ArrayList<>();
    Operator unused =
        mapExpressions(
            expression -> {
              expressions.add(expression);
              return expression;
            });
    return expressions;
  }

  /** Rewrites every expression node in this tree, bottom up, but not inside subqueries' plans. */
  default Operator transformExpressions(UnaryOperator<Expression> rewrite) {
    return transformUp(node -> node.mapExpressions(expression -> expression.transformUp(rewrite)));
  }

  /** One line for EXPLAIN, without the inputs. */
  String describe();

  static <E> List<E> concat(List<? extends E> first, List<? extends E> second) {
    List<E> both = new ArrayList<>(first);
    both.addAll(second);
    return Collections.unmodifiableList(both);
  }
}
