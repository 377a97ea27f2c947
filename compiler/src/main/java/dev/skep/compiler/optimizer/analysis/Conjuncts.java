package dev.skep.compiler.optimizer.analysis;

import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import dev.skep.semantic.plan.Filter;
import dev.skep.semantic.plan.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * A condition's terms, parted by a test.
 *
 * @param chosen those that passed, in their order; likewise {@code rest}
 */
public record Conjuncts(List<Expression> chosen, List<Expression> rest) {
  public static Conjuncts split(Expression condition, Predicate<Expression> test) {
    Conjuncts parts = new Conjuncts(new ArrayList<>(), new ArrayList<>());
    for (Expression term : Expressions.conjuncts(condition)) {
      (test.test(term) ? parts.chosen : parts.rest).add(term);
    }
    return parts;
  }

  /** Chooses the deterministic terms that use no other columns than the given ones. */
  public static Conjuncts over(Expression condition, Set<Column> columns) {
    return split(condition, term -> columns.containsAll(term.columns()) && term.deterministic());
  }

  public Operator filterByChosen(Operator input) {
    return Filter.of(Expressions.and(chosen), input);
  }

  public Operator filterByRest(Operator input) {
    return Filter.of(Expressions.and(rest), input);
  }
}
