package dev.skep.compiler.statistics;

import dev.skep.semantic.expression.And;
import dev.skep.semantic.expression.Call;
import dev.skep.semantic.expression.Cast;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Comparison;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.InList;
import dev.skep.semantic.expression.IsNull;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.expression.Not;
import dev.skep.semantic.expression.Or;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The share of rows that pass a condition, with its terms taken as independent. */
public final class Selectivity {
  private static final double UNKNOWN = 0.25;
  private static final double UNKNOWN_RANGE = 1 / 3.0;
  private static final double THRESHOLD = 0.15;
  private static final double RESULTS_PER_CANDIDATE = 10;
  private static final double LEAST_NULLS = 0.01;

  /** Samples miss the extremes, so no range is trusted to be empty. */
  private static final double LEAST_RANGE = 1e-4;

  private final Estimate input;

  /** The columns that the terms so far have narrowed, so that two bounds make one range. */
  private final Map<Column, ColumnEstimate> narrowed = new HashMap<>();

  private Selectivity(Estimate input) {
    this.input = input;
  }

  public static double of(Expression condition, Estimate input) {
    return new Selectivity(input).share(condition);
  }

  /** The rows that pass. */
  static Estimate filter(Expression condition, Estimate input) {
    Selectivity selectivity = new Selectivity(input);
    Estimate passed = input.thinned(selectivity.share(condition));
    selectivity.narrowed.replaceAll(
        (column, values) -> values.withDistinct(Math.min(values.distinct(), passed.rows())));
    return passed.with(passed.rows(), selectivity.narrowed);
  }

  private double share(Expression condition) {
    if (condition instanceof And and) {
      double share = 1;
      for (Expression term : and.terms()) {
        share *= share(term);
      }
      return share;
    } else if (condition instanceof Or or) {
      return either(or.terms());
    } else if (condition instanceof Not not) {
      return Math.max(LEAST_NULLS, 1 - of(not.input(), input));
    } else if (condition instanceof IsNull test) {
      return Math.max(LEAST_NULLS, values(test.input()).nulls());
    } else if (condition instanceof InList in) {
      return among(in.value(), in.candidates().size(), values(in.value()).range());
    } else if (condition instanceof Comparison comparison) {
      return compared(comparison.left() instanceof Literal ? comparison.mirrored() : comparison);
    } else if (condition instanceof Literal) {
      return condition.equals(Literal.TRUE) ? 1 : 0;
    } else if (condition instanceof Call call) {
      return call.function().traits().selectivity();
    }
    return condition instanceof Column ? 0.5 : UNKNOWN;
  }

  /** A column that every branch narrows keeps what they keep together. */
  private double either(List<Expression> branches) {
    double failing = 1;
    Map<Column, ColumnEstimate> common = null;
    for (Expression branch : branches) {
      Selectivity alone = new Selectivity(input);
      alone.narrowed.putAll(narrowed);
      failing *= 1 - alone.share(branch);
      if (common != null) {
        common.keySet().retainAll(alone.narrowed.keySet());
        common.replaceAll(
            (column, values) ->
                values.or(Objects.requireNonNull(alone.narrowed.get(column)), values(column)));
      } else {
        common = alone.narrowed;
      }
    }
    narrowed.putAll(common == null ? Map.of() : common);
    return 1 - failing;
  }

  private double compared(Comparison comparison) {
    ColumnEstimate left = values(comparison.left());
    double constant =
        comparison.right() instanceof Literal literal
            ? Range.position(literal.value())
            : Double.NaN;
    return switch (comparison.kind()) {
      case EQUAL, NULL_SAFE_EQUAL ->
          comparison.right() instanceof Literal
              ? among(comparison.left(), 1, new Range(constant, constant))
              : 1 / Math.max(left.distinct(), values(comparison.right()).distinct());
      case NOT_EQUAL ->
          1 - 1 / Math.max(2, Math.max(left.distinct(), values(comparison.right()).distinct()));
      default -> bounded(comparison, left, constant);
    };
  }

  private double among(Expression value, int count, Range range) {
    ColumnEstimate values = values(value);
    // Nothing is known of a function's results but that they are fewer than its arguments.
    double distinct =
        value instanceof Call
            ? Math.min(values.distinct(), count * RESULTS_PER_CANDIDATE)
            : values.distinct();
    return narrow(value, values, Math.min(1, count / distinct), range);
  }

  private double bounded(Comparison comparison, ColumnEstimate values, double bound) {
    Range range = values.range();
    if (!range.isKnown() || Double.isNaN(bound)) {
      return comparison.right() instanceof Literal ? THRESHOLD : UNKNOWN_RANGE;
    }
    double step = Range.step(comparison.left().type());
    double gap = comparison.kind().holds(0) ? 0 : step;
    Range kept =
        comparison.kind().holds(-1)
            ? new Range(range.low(), Math.min(range.high(), bound - gap))
            : new Range(Math.max(range.low(), bound + gap), range.high());
    if (kept.length() < 0) {
      return narrow(comparison.left(), values, LEAST_RANGE, Range.UNKNOWN);
    }
    double share = range.length() == 0 ? 1 : (kept.length() + step) / (range.length() + step);
    return narrow(comparison.left(), values, Math.max(share, 1 / values.domain()), kept);
  }

  private double narrow(Expression value, ColumnEstimate values, double share, Range range) {
    if (withoutCast(value) instanceof Column column) {
      narrowed.put(column, values.restricted(share, range));
    }
    return share * (1 - values.nulls());
  }

  private ColumnEstimate values(Expression value) {
    ColumnEstimate known =
        withoutCast(value) instanceof Column column ? narrowed.get(column) : null;
    return known != null ? known : input.of(value);
  }

  private static Expression withoutCast(Expression value) {
    return value instanceof Cast cast ? cast.input() : value;
  }
}
