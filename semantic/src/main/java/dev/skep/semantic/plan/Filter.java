package dev.skep.semantic.plan;

import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Literal;
import java.util.function.UnaryOperator;

/** Keeps the rows for which the condition is true. */
public record Filter(Expression condition, Operator input) implements UnaryNode {
  /** The input itself if the condition is TRUE. */
  public static Operator of(Expression condition, Operator input) {
    return condition.equals(Literal.TRUE) ? input : new Filter(condition, input);
  }

  @Override
  public Filter withInput(Operator input) {
    return new Filter(condition, input);
  }

  @Override
  public Operator mapExpressions(UnaryOperator<Expression> rewrite) {
    Expression rewritten = rewrite.apply(condition);
    return rewritten == condition ? this : new Filter(rewritten, input);
  }

  @Override
  public String describe() {
    return "Filter " + condition;
  }
}
