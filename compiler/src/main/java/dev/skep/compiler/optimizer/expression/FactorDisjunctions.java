package dev.skep.compiler.optimizer.expression;

import dev.skep.compiler.optimizer.analysis.Conditions;
import dev.skep.compiler.optimizer.rule.ExpressionRule;
import dev.skep.semantic.expression.Expression;

/** (a AND b) OR (a AND c) becomes a AND (b OR c), so that a can be a join key or be pushed down. */
public final class FactorDisjunctions implements ExpressionRule {
  @Override
  public Expression rewrite(Expression expression) {
    return Conditions.factored(expression);
  }
}
