package dev.skep.compiler.optimizer.expression;

import dev.skep.compiler.optimizer.analysis.Conditions;
import dev.skep.compiler.optimizer.rule.ExpressionRule;
import dev.skep.semantic.expression.And;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.expression.Not;
import dev.skep.semantic.expression.Or;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * Flattens AND and OR, drops their repeated and neutral terms, and moves NOT inwards. All of it
 * holds for three values, and values are totally ordered, NaN too.
 */
public final class SimplifyLogic implements ExpressionRule {
  @Override
  public Expression rewrite(Expression expression) {
    if (expression instanceof And) {
      return connect(
          expression, Expressions.conjuncts(expression), Literal.FALSE, Expressions::and);
    } else if (expression instanceof Or) {
      return connect(expression, Expressions.disjuncts(expression), Literal.TRUE, Expressions::or);
    } else if (expression instanceof Not not) {
      Expression negated = Conditions.negated(not.input());
      return negated instanceof Not kept && kept.input() == not.input() ? expression : negated;
    }
    return expression;
  }

  private static Expression connect(
      Expression original,
      List<Expression> terms,
      Literal decisive,
      Function<List<Expression>, Expression> connective) {
    Set<Expression> seen = new HashSet<>();
    List<Expression> kept = new ArrayList<>();
    for (Expression term : terms) {
      if (term.equals(decisive)) {
        if (kept.stream().allMatch(Expression::deterministic)) {
          return decisive;
        }
        kept.add(term);
        break;
      }
      if (seen.add(term) || !term.deterministic()) {
        kept.add(term);
      }
    }
    return kept.size() > 1 && kept.equals(original.children()) ? original : connective.apply(kept);
  }
}
