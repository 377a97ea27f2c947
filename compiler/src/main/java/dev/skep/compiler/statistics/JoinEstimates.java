package dev.skep.compiler.statistics;

import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Comparison;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import dev.skep.semantic.plan.Join;
import dev.skep.semantic.plan.JoinKeys;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Estimates a join from its sides. */
final class JoinEstimates {
  /** However well the keys seem to cover each other, an anti join is written to find something. */
  private static final double LEAST_UNMATCHED = 0.1;

  private final Estimate right;
  private final List<KeyMatch> keys = new ArrayList<>();
  private final List<Comparison> equalities;
  private final double residual;

  private JoinEstimates(JoinKeys condition, Estimate left, Estimate right) {
    this.right = right;
    equalities = condition.equalities();
    equalities.forEach(key -> keys.add(new KeyMatch(left.of(key.left()), right.of(key.right()))));
    List<Expression> others = condition.residual();
    residual =
        others.isEmpty()
            ? 1
            : Selectivity.of(
                Expressions.and(others), left.with(left.rows() * right.rows(), right.columns()));
  }

  static Estimate of(Join join, Estimate left, Estimate right) {
    JoinKeys keys =
        JoinKeys.between(join.condition(), left.columns().keySet(), right.columns().keySet());
    JoinEstimates sides = new JoinEstimates(keys, left, right);
    double pairs = left.rows() * right.rows() * sides.residual / KeyMatch.odds(sides.keys);
    return switch (join.kind()) {
      case INNER ->
          sides.paired(
              pairs, left.thinned(pairs / left.rows()), right.thinned(pairs / right.rows()));
      case LEFT -> left.with(Math.max(pairs, left.rows()), right.columns());
      case RIGHT -> left.with(Math.max(pairs, right.rows()), right.columns());
      case FULL -> left.with(Math.max(pairs, left.rows() + right.rows()), right.columns());
      case SINGLE -> left.with(left.rows(), right.columns());
      case SEMI -> left.thinned(sides.matchedShare());
      case ANTI -> left.thinned(Math.max(LEAST_UNMATCHED, 1 - sides.matchedShare()));
      case MARK -> {
        Column mark = Objects.requireNonNull(join.mark());
        yield left.with(left.rows(), Map.of(mark, left.of(mark)));
      }
    };
  }

  private Estimate paired(double rows, Estimate leftMatches, Estimate rightMatches) {
    Map<Column, ColumnEstimate> columns = new HashMap<>(rightMatches.columns());
    for (int i = 0; i < keys.size(); i++) {
      KeyMatch key = keys.get(i);
      ColumnEstimate fewer =
          key.left().distinct() < key.right().distinct() ? key.left() : key.right();
      double common = Math.min(fewer.distinct(), rows);
      for (Expression side : equalities.get(i).children()) {
        if (side instanceof Column column) {
          ColumnEstimate own = side == equalities.get(i).left() ? key.left() : key.right();
          columns.put(column, own.withDistinct(common));
        }
      }
    }
    return leftMatches.with(rows, columns);
  }

  /** The share of the left rows that find a match. */
  private double matchedShare() {
    double rightKeys = 1;
    for (KeyMatch key : keys) {
      rightKeys *= key.right().distinct();
    }
    rightKeys = Math.min(rightKeys, right.rows());
    double someCandidatePasses = 1 - Math.pow(1 - residual, right.rows() / rightKeys);
    return Math.min(1, rightKeys / KeyMatch.odds(keys)) * someCandidatePasses;
  }
}
