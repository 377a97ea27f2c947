package dev.skep.compiler.statistics;

import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Comparison;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import dev.skep.semantic.plan.Join;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Estimates a join from its sides. */
final class JoinEstimates {
  /** However well the keys seem to cover each other, an anti join is written to find something. */
  private static final double LEAST_UNMATCHED = 0.1;

  private final Estimate left;
  private final Estimate right;
  private final List<KeyMatch> keys = new ArrayList<>();
  private final List<Comparison> equalities = new ArrayList<>();
  private final double residual;

  private JoinEstimates(Expression condition, Estimate left, Estimate right) {
    this.left = left;
    this.right = right;
    List<Expression> others = new ArrayList<>();
    for (Expression term : Expressions.conjuncts(condition)) {
      Comparison key = asKey(term);
      if (key == null) {
        others.add(term);
      } else {
        equalities.add(key);
        keys.add(new KeyMatch(left.of(key.left()), right.of(key.right())));
      }
    }
    residual =
        others.isEmpty()
            ? 1
            : Selectivity.of(
                Expressions.and(others), left.with(left.rows() * right.rows(), right.columns()));
  }

  static Estimate of(Join join, Estimate left, Estimate right) {
    JoinEstimates sides = new JoinEstimates(join.condition(), left, right);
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

  private @Nullable Comparison asKey(Expression term) {
    if (term instanceof Comparison test
        && (test.kind() == Comparison.Kind.EQUAL
            || test.kind() == Comparison.Kind.NULL_SAFE_EQUAL)) {
      for (Comparison key : List.of(test, test.mirrored())) {
        if (isOver(left, key.left()) && isOver(right, key.right())) {
          return key;
        }
      }
    }
    return null;
  }

  private static boolean isOver(Estimate side, Expression value) {
    Set<Column> used = value.columns();
    return !used.isEmpty() && side.columns().keySet().containsAll(used);
  }
}
