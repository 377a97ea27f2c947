package dev.skep.compiler.stage.planner;

import dev.skep.compiler.codegen.ProbeOperator;
import dev.skep.exec.hash.JoinShape;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Comparison;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import dev.skep.semantic.plan.Assignment;
import dev.skep.semantic.plan.Join;
import dev.skep.semantic.plan.JoinKeys;
import dev.skep.semantic.plan.Operator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A join whose condition is split into the keys of its two sides and the rest. */
record HashJoin(
    Join.Kind kind,
    Side left,
    Side right,
    List<Boolean> nullSafe,
    Expression residual,
    @Nullable Column mark) {
  /** An input and its keys, each assigned to a column. */
  record Side(Operator node, List<Assignment> keys) {
    List<Column> keyColumns() {
      return keys.stream().map(Assignment::column).toList();
    }

    /** The keys, and then the other columns. */
    List<Column> columns() {
      List<Column> keyColumns = keyColumns();
      return Operator.concat(
          keyColumns,
          node.output().stream().filter(column -> !keyColumns.contains(column)).toList());
    }
  }

  static HashJoin of(Join join) {
    JoinKeys keys = JoinKeys.of(join);
    List<Comparison> equalities = keys.equalities();
    return new HashJoin(
        join.kind(),
        new Side(
            join.left(), Exchanges.asColumns(equalities.stream().map(Comparison::left).toList())),
        new Side(
            join.right(), Exchanges.asColumns(equalities.stream().map(Comparison::right).toList())),
        equalities.stream()
            .map(equality -> equality.kind() == Comparison.Kind.NULL_SAFE_EQUAL)
            .toList(),
        Expressions.and(keys.residual()),
        join.mark());
  }

  boolean canSwap() {
    return kind.outputsRight() && kind != Join.Kind.SINGLE;
  }

  HashJoin swapped() {
    Join.Kind mirrored =
        kind == Join.Kind.LEFT ? Join.Kind.RIGHT : kind == Join.Kind.RIGHT ? Join.Kind.LEFT : kind;
    return new HashJoin(mirrored, /* left= */ right, /* right= */ left, nullSafe, residual, mark);
  }

  /** The probe of the right side's table. */
  ProbeOperator probe() {
    return new ProbeOperator(
        kind, left.keyColumns(), right.columns(), shape(), residual, mark, null);
  }

  JoinShape shape() {
    return new JoinShape(
        Column.types(right.columns()), nullSafe, kind.keepsUnmatchedLeft() && kind.outputsRight());
  }

  /**
   * What the filters from above say of one side: those on its own columns, and those on the other
   * side's keys. A row that is dropped here could only have led to rows that are dropped above.
   */
  RequiredProperties requiredOf(Side side, RequiredProperties above) {
    if (side == right && kind == Join.Kind.SINGLE) {
      return requiredThroughKeys(left, right, above);
    }
    return above
        .onlyOn(side.node().output())
        .and(requiredThroughKeys(side == left ? right : left, side, above));
  }

  private RequiredProperties requiredThroughKeys(Side from, Side to, RequiredProperties above) {
    Map<Column, Column> equal = new HashMap<>();
    for (int i = 0; i < nullSafe.size(); i++) {
      Optional<Column> target = RequiredProperties.sameValues(to.keys().get(i).value());
      RequiredProperties.sameValues(from.keys().get(i).value())
          .ifPresent(source -> target.ifPresent(column -> equal.put(source, column)));
    }
    return RequiredProperties.of(above.translated(equal).filters());
  }
}
