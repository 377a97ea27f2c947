package dev.skep.compiler.optimizer.expression;

import dev.skep.compiler.optimizer.analysis.Conditions;
import dev.skep.compiler.optimizer.rule.ExpressionRule;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.type.DataType;
import dev.skep.exec.value.Values;
import dev.skep.semantic.expression.Cast;
import dev.skep.semantic.expression.Comparison;
import dev.skep.semantic.expression.Evaluator;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.InList;
import dev.skep.semantic.expression.Literal;
import java.util.ArrayList;
import java.util.List;

/**
 * {@code CAST(x AS bigint) < 5L} becomes {@code x < 5}, which a scan can use. The cast must keep
 * values apart and in order, and the constant must be one of its results.
 */
public final class UnwrapCasts implements ExpressionRule {
  private final Evaluator evaluator;

  public UnwrapCasts(Settings settings) {
    evaluator = new Evaluator(settings, new Warnings(false));
  }

  @Override
  public Expression rewrite(Expression expression) {
    if (!(expression instanceof Comparison || expression instanceof InList)) {
      return expression;
    }
    List<Expression> operands = expression.children();
    if (!(operands.get(0) instanceof Cast cast) || !Conditions.widens(cast)) {
      return expression;
    }
    List<Expression> narrow = new ArrayList<>(List.of(cast.input()));
    for (Expression operand : operands.subList(1, operands.size())) {
      if (!(operand instanceof Literal constant)) {
        return expression;
      }
      Literal narrowed = convert(constant, cast.input().type());
      if (Values.compare(convert(narrowed, cast.type()).value(), constant.value()) != 0) {
        return expression;
      }
      narrow.add(narrowed);
    }
    return expression.withChildren(narrow);
  }

  private Literal convert(Literal constant, DataType type) {
    return new Literal(evaluator.evaluate(Cast.to(type, constant)), type);
  }
}
