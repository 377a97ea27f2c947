package dev.skep.compiler.optimizer.rule;

import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.plan.Operator;

/** A rule that is tried on every part of every expression, from the leaves up. */
public interface ExpressionRule extends NodeRule {
  Expression rewrite(Expression expression);

  @Override
  default Operator apply(Operator node) {
    return node.mapExpressions(expression -> expression.transformUp(this::rewrite));
  }
}
