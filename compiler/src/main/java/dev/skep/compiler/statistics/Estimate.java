package dev.skep.compiler.statistics;

import dev.skep.semantic.expression.Call;
import dev.skep.semantic.expression.Case;
import dev.skep.semantic.expression.Cast;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Literal;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The size of an operator's output and the values of its columns.
 *
 * @param rows at least one, since an estimate of none would make all joins above look free
 */
public record Estimate(double rows, Map<Column, ColumnEstimate> columns) {
  private static final double MOST_ROWS = 1e30;

  public Estimate {
    rows = Math.max(1, Math.min(rows, MOST_ROWS));
  }

  /** The values that an expression takes over these rows. */
  public ColumnEstimate of(Expression expression) {
    if (expression instanceof Column column) {
      ColumnEstimate known = columns.get(column);
      return known != null ? known : opaque(rows, column);
    } else if (expression instanceof Literal literal) {
      return ColumnEstimate.ofValues(
          Stream.ofNullable(literal.value()), literal.type(), new ColumnEstimate.Origin(rows));
    } else if (expression instanceof Cast cast) {
      return of(cast.input());
    } else if (expression instanceof Case choice) {
      double results = of(choice.otherwise()).distinct();
      for (Case.Branch branch : choice.branches()) {
        results += of(branch.result()).distinct();
      }
      return opaque(results, choice);
    } else if (expression instanceof Call call && call.function().traits().valuesPerResult() > 0) {
      Range values = of(call.arguments().get(0)).range();
      if (values.isKnown()) {
        return opaque(values.length() / call.function().traits().valuesPerResult() + 1, call);
      }
    }
    return opaque(expression.deterministic() ? groups(expression.columns()) : rows, expression);
  }

  /** How many combinations of values some columns have. */
  public double groups(Collection<Column> keys) {
    Map<ColumnEstimate.Origin, Double> byOrigin = new LinkedHashMap<>();
    for (Column key : keys) {
      ColumnEstimate column = of(key);
      byOrigin.merge(column.origin(), column.distinct(), (a, b) -> a * b);
    }
    double groups = 1;
    for (Map.Entry<ColumnEstimate.Origin, Double> each : byOrigin.entrySet()) {
      groups *= Math.min(each.getValue(), each.getKey().rows());
    }
    return Math.min(groups, rows);
  }

  /** The bytes of one row of some of the columns. */
  public double width(Collection<Column> of) {
    return of.stream().mapToDouble(column -> of(column).width()).sum();
  }

  /** A random share of the rows. */
  Estimate thinned(double share) {
    if (share >= 1) {
      return this;
    }
    Map<Column, ColumnEstimate> left = new HashMap<>(columns);
    left.replaceAll((column, values) -> values.thinned(rows, share));
    return new Estimate(rows * share, left);
  }

  /** Another number of rows, with some columns added or replaced. */
  Estimate with(double newRows, Map<Column, ColumnEstimate> more) {
    Map<Column, ColumnEstimate> all = new HashMap<>(columns);
    all.putAll(more);
    return new Estimate(newRows, all);
  }

  private ColumnEstimate opaque(double distinct, Expression expression) {
    return ColumnEstimate.opaque(
        Math.min(distinct, rows), expression.type(), new ColumnEstimate.Origin(rows));
  }
}
