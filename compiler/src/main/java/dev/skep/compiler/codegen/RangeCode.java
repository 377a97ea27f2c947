package dev.skep.compiler.codegen;

import dev.skep.exec.kernel.RangeFilter;
import dev.skep.exec.type.Layout;
import dev.skep.exec.value.Boxing;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Comparison;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import dev.skep.semantic.expression.IsNull;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.expression.Not;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Recognizes the conditions on one column that a {@link RangeFilter} decides. */
final class RangeCode {
  private static final RangeFilter ALL = new RangeFilter(Long.MIN_VALUE, Long.MAX_VALUE);
  private static final RangeFilter NONE = new RangeFilter(1, 0);

  private RangeCode() {}

  static boolean appliesTo(Expression condition) {
    return condition.columns().size() == 1
        && (isNotNull(condition)
            || Expressions.conjuncts(condition).stream().allMatch(term -> range(term) != null));
  }

  /** The method, to be called with the column's vector, the rows and their count. */
  static Optional<String> selector(Code code, Expression condition) {
    if (!appliesTo(condition)) {
      return Optional.empty();
    } else if (isNotNull(condition)) {
      return Optional.of(code.name(RangeFilter.class) + ".selectPresent");
    }
    RangeFilter range = ALL;
    for (Expression term : Expressions.conjuncts(condition)) {
      RangeFilter other = Objects.requireNonNull(range(term));
      range =
          new RangeFilter(Math.max(range.low(), other.low()), Math.min(range.high(), other.high()));
    }
    return Optional.of(code.constant(RangeFilter.class, range) + ".select");
  }

  private static boolean isNotNull(Expression term) {
    return term instanceof Not not
        && not.input() instanceof IsNull isNull
        && isNull.input() instanceof Column;
  }

  private static @Nullable RangeFilter range(Expression term) {
    if (term.columns().stream().anyMatch(column -> column.type().layout() != Layout.LONG)) {
      return null;
    } else if (isNotNull(term)) {
      return ALL;
    } else if (term instanceof Comparison comparison
        && comparison.left() instanceof Column
        && comparison.right() instanceof Literal literal
        && literal.value() != null) {
      long bound = Boxing.low(literal.value());
      return switch (comparison.kind()) {
        case EQUAL, NULL_SAFE_EQUAL -> new RangeFilter(bound, bound);
        case LESS -> bound == ALL.low() ? NONE : new RangeFilter(ALL.low(), bound - 1);
        case LESS_OR_EQUAL -> new RangeFilter(ALL.low(), bound);
        case GREATER -> bound == ALL.high() ? NONE : new RangeFilter(bound + 1, ALL.high());
        case GREATER_OR_EQUAL -> new RangeFilter(bound, ALL.high());
        case NOT_EQUAL -> null;
      };
    }
    return null;
  }
}
