package dev.skep.semantic.expression;

import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/** Builds and takes apart conditions. */
public final class Expressions {
  private Expressions() {}

  /** The terms of nested ANDs; none for TRUE. */
  public static List<Expression> conjuncts(Expression condition) {
    if (condition instanceof And and) {
      return and.terms().stream().flatMap(term -> conjuncts(term).stream()).toList();
    }
    return condition.equals(Literal.TRUE) ? List.of() : List.of(condition);
  }

  /** The terms of nested ORs; none for FALSE. */
  public static List<Expression> disjuncts(Expression condition) {
    if (condition instanceof Or or) {
      return or.terms().stream().flatMap(term -> disjuncts(term).stream()).toList();
    }
    return condition.equals(Literal.FALSE) ? List.of() : List.of(condition);
  }

  public static Expression and(Collection<? extends Expression> terms) {
    List<Expression> flat = conjuncts(new And(List.copyOf(terms)));
    return flat.isEmpty() ? Literal.TRUE : flat.size() == 1 ? flat.get(0) : new And(flat);
  }

  public static Expression and(Expression... terms) {
    return and(List.of(terms));
  }

  public static Expression or(Collection<? extends Expression> terms) {
    List<Expression> flat = disjuncts(new Or(List.copyOf(terms)));
    return flat.isEmpty() ? Literal.FALSE : flat.size() == 1 ? flat.get(0) : new Or(flat);
  }

  public static Expression isNotNull(Expression value) {
    return new Not(new IsNull(value));
  }

  public static String join(Collection<?> parts, String separator) {
    return parts.stream().map(String::valueOf).collect(Collectors.joining(separator));
  }
}
