package dev.skep.compiler.optimizer.analysis;

import dev.skep.exec.function.cast.Conversions;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.type.VarcharType;
import dev.skep.semantic.expression.And;
import dev.skep.semantic.expression.Call;
import dev.skep.semantic.expression.Cast;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Comparison;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.expression.Not;
import dev.skep.semantic.expression.Or;
import dev.skep.semantic.expression.Subquery;
import dev.skep.semantic.plan.JoinKeys;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** What follows from a condition. */
public final class Conditions {
  private static final int DIGITS_OF_A_DOUBLE = 15;

  private Conditions() {}

  /** Whether evaluating this can neither fail nor warn, so that it needs no guard before it. */
  public static boolean harmless(Expression expression) {
    return !expression.anyMatch(
        part ->
            (part instanceof Call call
                    && (call.function().traits().canFail() || !call.function().deterministic()))
                || (part instanceof Cast cast && !widens(cast))
                || part instanceof Subquery);
  }

  /** Whether a cast gives each value another, and keeps their order. */
  public static boolean widens(Cast cast) {
    DataType from = cast.input().type();
    DataType to = cast.type();
    if (from.isIntegral() || from instanceof DecimalType) {
      DecimalType exact = Conversions.asDecimal(from);
      DecimalType target = Conversions.asDecimal(to);
      return to == PrimitiveType.DOUBLE
          ? exact.precision() <= DIGITS_OF_A_DOUBLE
          : (to instanceof DecimalType || (to.isIntegral() && from.isIntegral()))
              && target.scale() >= exact.scale()
              && target.precision() - target.scale() >= exact.precision() - exact.scale();
    }
    return (from == PrimitiveType.FLOAT && to == PrimitiveType.DOUBLE)
        || (from == PrimitiveType.DATE && to == PrimitiveType.TIMESTAMP)
        || (from instanceof VarcharType && to == PrimitiveType.STRING);
  }

  /** A weaker condition made of the terms that pass a test; TRUE if there is none. */
  public static Expression implied(Expression condition, Predicate<Expression> usable) {
    if (condition instanceof And and) {
      return Expressions.and(and.terms().stream().map(term -> implied(term, usable)).toList());
    } else if (condition instanceof Or or) {
      Set<Expression> terms = new LinkedHashSet<>();
      for (Expression term : or.terms()) {
        Expression weaker = implied(term, usable);
        if (weaker.equals(Literal.TRUE)) {
          return weaker;
        }
        terms.add(weaker);
      }
      return Expressions.or(terms);
    }
    return usable.test(condition) ? condition : Literal.TRUE;
  }

  /** (a AND b) OR (a AND c) as a AND (b OR c). No term gets ahead of one that may guard it. */
  public static Expression factored(Expression condition) {
    if (!(condition instanceof Or or) || or.terms().stream().noneMatch(And.class::isInstance)) {
      return condition;
    }
    List<List<Expression>> branches = or.terms().stream().map(Expressions::conjuncts).toList();
    Set<Expression> common = new LinkedHashSet<>(branches.get(0));
    branches.forEach(branch -> common.retainAll(new HashSet<>(branch)));
    for (List<Expression> branch : branches) {
      branch.stream()
          .dropWhile(common::contains)
          .filter(term -> !harmless(term))
          .forEach(common::remove);
    }
    if (common.isEmpty() || !or.deterministic()) {
      return condition;
    }
    List<Expression> rests = new ArrayList<>();
    for (List<Expression> branch : branches) {
      rests.add(Expressions.and(branch.stream().filter(term -> !common.contains(term)).toList()));
    }
    Expression rest = rests.contains(Literal.TRUE) ? Literal.TRUE : Expressions.or(rests);
    return Expressions.and(Expressions.and(common), rest);
  }

  /** NOT of a condition, moved inwards as far as it goes. */
  public static Expression negated(Expression condition) {
    if (condition instanceof Not not) {
      return not.input();
    } else if (condition instanceof And and) {
      return new Or(and.terms().stream().map(Conditions::negated).toList());
    } else if (condition instanceof Or or) {
      return new And(or.terms().stream().map(Conditions::negated).toList());
    } else if (condition instanceof Comparison test) {
      Comparison.Kind opposite =
          switch (test.kind()) {
            case EQUAL -> Comparison.Kind.NOT_EQUAL;
            case NOT_EQUAL -> Comparison.Kind.EQUAL;
            case LESS -> Comparison.Kind.GREATER_OR_EQUAL;
            case LESS_OR_EQUAL -> Comparison.Kind.GREATER;
            case GREATER -> Comparison.Kind.LESS_OR_EQUAL;
            case GREATER_OR_EQUAL -> Comparison.Kind.LESS;
            case NULL_SAFE_EQUAL -> null;
          };
      if (opposite != null) {
        return new Comparison(opposite, test.left(), test.right());
      }
    }
    return new Not(condition);
  }

  /** The equalities between two columns among a condition's terms, each in both directions. */
  public static List<Equality> equalities(Expression condition) {
    List<Equality> equalities = new ArrayList<>();
    JoinKeys keys = JoinKeys.of(condition, Column.class::isInstance, Column.class::isInstance);
    for (Comparison key : keys.equalities()) {
      if (key.kind() == Comparison.Kind.EQUAL) {
        equalities.add(new Equality((Column) key.left(), (Column) key.right()));
        equalities.add(new Equality((Column) key.right(), (Column) key.left()));
      }
    }
    return equalities;
  }

  /** Two columns that are equal and not NULL. */
  public record Equality(Column from, Column to) {}
}
