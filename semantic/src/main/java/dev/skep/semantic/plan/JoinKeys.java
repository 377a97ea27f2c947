package dev.skep.semantic.plan;

import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Comparison;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * A join's condition, split into the equalities that can be hashed and the rest.
 *
 * @param equalities null-safe or not, each turned so that its left operand is the left side's
 */
public record JoinKeys(List<Comparison> equalities, List<Expression> residual) {
  public static JoinKeys of(Join join) {
    return between(
        join.condition(), Set.copyOf(join.left().output()), Set.copyOf(join.right().output()));
  }

  /** The equalities in which each operand uses the columns of one side, and only those. */
  public static JoinKeys between(Expression condition, Set<Column> left, Set<Column> right) {
    return of(condition, over(left), over(right));
  }

  /** The equalities with one operand that {@code isLeft} and one that {@code isRight}. */
  public static JoinKeys of(
      Expression condition, Predicate<Expression> isLeft, Predicate<Expression> isRight) {
    List<Comparison> equalities = new ArrayList<>();
    List<Expression> residual = new ArrayList<>();
    for (Expression term : Expressions.conjuncts(condition)) {
      if (!(term instanceof Comparison test && isEquality(test))) {
        residual.add(term);
      } else if (isLeft.test(test.left()) && isRight.test(test.right())) {
        equalities.add(test);
      } else if (isLeft.test(test.right()) && isRight.test(test.left())) {
        equalities.add(test.mirrored());
      } else {
        residual.add(term);
      }
    }
    return new JoinKeys(List.copyOf(equalities), List.copyOf(residual));
  }

  /**
   * Whether a term is a key of any join that has its operands on different sides. A volatile one is
   * not: it must be computed for each pair of rows.
   */
  public static boolean isEquality(Expression term) {
    return term instanceof Comparison test
        && (test.kind() == Comparison.Kind.EQUAL || test.kind() == Comparison.Kind.NULL_SAFE_EQUAL)
        && test.deterministic();
  }

  private static Predicate<Expression> over(Set<Column> columns) {
    return operand -> {
      Set<Column> used = operand.columns();
      return !used.isEmpty() && columns.containsAll(used);
    };
  }
}
