package dev.skep.compiler.optimizer.expression;

import dev.skep.compiler.optimizer.rule.ExpressionRule;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.setting.Settings;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Evaluator;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Literal;

/**
 * Evaluates what is deterministic and has only constant operands. What fails is left for the tasks,
 * which may never reach it.
 */
public final class FoldConstants implements ExpressionRule {
  private final Evaluator evaluator;

  public FoldConstants(Settings settings, Warnings warnings) {
    evaluator = new Evaluator(settings, warnings);
  }

  @Override
  public Expression rewrite(Expression expression) {
    if (expression instanceof Literal || expression instanceof Column) {
      return expression;
    }
    for (Expression operand : expression.children()) {
      if (!(operand instanceof Literal)) {
        return expression;
      }
    }
    if (!expression.deterministic()) {
      return expression;
    }
    try {
      return new Literal(evaluator.evaluate(expression), expression.type());
    } catch (SkepException raisedAgainIfReached) {
      return expression;
    }
  }
}
