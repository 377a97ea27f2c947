package dev.skep.compiler.optimizer.expression;

import dev.skep.compiler.optimizer.rule.ExpressionRule;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.semantic.expression.Comparison;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import dev.skep.semantic.expression.InList;
import dev.skep.semantic.expression.IsNull;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.expression.Not;
import dev.skep.semantic.expression.Or;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Puts a comparison's constant on the right, decides comparisons with NULL, and gathers {@code x =
 * 1 OR x = 2} into an IN list.
 */
public final class SimplifyComparisons implements ExpressionRule {
  @Override
  public Expression rewrite(Expression expression) {
    if (expression instanceof Comparison comparison) {
      return simplify(comparison);
    } else if (expression instanceof InList in && in.candidates().size() == 1) {
      return Comparison.equal(in.value(), in.candidates().get(0));
    }
    return expression instanceof Or or ? gather(or) : expression;
  }

  private static Expression simplify(Comparison comparison) {
    if (!(comparison.right() instanceof Literal constant)) {
      return comparison.left() instanceof Literal ? simplify(comparison.mirrored()) : comparison;
    }
    boolean nullSafe = comparison.kind() == Comparison.Kind.NULL_SAFE_EQUAL;
    if (constant.value() == null && comparison.deterministic()) {
      return nullSafe ? new IsNull(comparison.left()) : Literal.nullOf(PrimitiveType.BOOLEAN);
    } else if (constant.value() instanceof Boolean truth
        && comparison.kind() == Comparison.Kind.EQUAL) {
      return truth ? comparison.left() : new Not(comparison.left());
    }
    return comparison;
  }

  /** Only neighbours are gathered, so that no term passes one that may guard it. */
  private static Expression gather(Or or) {
    List<Expression> terms = new ArrayList<>();
    for (int start = 0, end; start < or.terms().size(); start = end) {
      Expression value = testedValue(or.terms().get(start));
      end = start + 1;
      while (value != null
          && end < or.terms().size()
          && value.equals(testedValue(or.terms().get(end)))) {
        end++;
      }
      if (value == null || end == start + 1) {
        terms.add(or.terms().get(start));
      } else {
        Stream<Expression> constants =
            or.terms().subList(start, end).stream()
                .flatMap(term -> term.children().stream().skip(1));
        terms.add(new InList(value, constants.distinct().toList()));
      }
    }
    return terms.size() == or.terms().size() ? or : Expressions.or(terms);
  }

  /** What a term compares with constants for equality, if it does. */
  private static @Nullable Expression testedValue(Expression term) {
    boolean equality =
        term instanceof InList
            || (term instanceof Comparison test && test.kind() == Comparison.Kind.EQUAL);
    return equality
            && term.children().stream().skip(1).allMatch(Literal.class::isInstance)
            && term.deterministic()
        ? term.children().get(0)
        : null;
  }
}
