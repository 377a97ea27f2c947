package dev.skep.compiler.optimizer.subquery;

import dev.skep.compiler.optimizer.analysis.Columns;
import dev.skep.compiler.optimizer.analysis.Conditions;
import dev.skep.compiler.optimizer.analysis.Renaming;
import dev.skep.compiler.optimizer.analysis.RowBounds;
import dev.skep.compiler.optimizer.analysis.Sharing;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.semantic.expression.And;
import dev.skep.semantic.expression.Coalesce;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Comparison;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import dev.skep.semantic.expression.IsNull;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.expression.Not;
import dev.skep.semantic.expression.Or;
import dev.skep.semantic.plan.Filter;
import dev.skep.semantic.plan.Join;
import dev.skep.semantic.plan.Limit;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.PlanSubquery;
import dev.skep.semantic.plan.Project;
import dev.skep.semantic.plan.Rows;
import dev.skep.semantic.plan.Sort;
import dev.skep.semantic.plan.UnaryNode;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Replaces the subqueries in one operator's expressions by columns that it joins to the input. */
final class Subqueries {
  private static final Literal UNKNOWN = Literal.nullOf(PrimitiveType.BOOLEAN);

  private final OuterRows outer;
  private final Sharing sharing;
  private final Settings settings;
  private final IdentityHashMap<Operator, Expression> joined = new IdentityHashMap<>();

  Subqueries(OuterRows outer, Sharing sharing, Settings settings) {
    this.outer = outer;
    this.sharing = sharing;
    this.settings = settings;
  }

  /** The input, with the joins so far. */
  Operator input() {
    return outer.plan();
  }

  Expression replace(Expression value) {
    return replace(value, UNKNOWN);
  }

  /** For a filter, to which NULL is as good as FALSE. */
  Expression replaceInCondition(Expression condition) {
    return replace(condition, Literal.FALSE);
  }

  /** Where the expression is NULL, the result may be {@code unknown} instead. */
  private Expression replace(Expression expression, Literal unknown) {
    if (expression instanceof And || expression instanceof Or) {
      return expression.mapChildren(term -> replace(term, unknown));
    } else if (expression instanceof Not) {
      Literal negated = unknown.value() instanceof Boolean truth ? Literal.of(!truth) : unknown;
      return expression.mapChildren(term -> replace(term, negated));
    }
    Expression replaced = expression.mapChildren(this::replace);
    if (!(replaced instanceof PlanSubquery subquery)) {
      return replaced;
    }
    return switch (subquery.kind()) {
      case SCALAR ->
          joined.computeIfAbsent(subquery.plan(), plan -> scalar(plan, subquery.value()));
      case EXISTS -> joined.computeIfAbsent(subquery.plan(), this::exists);
      case ANY -> {
        Expression test =
            subquery.value() instanceof Not not
                ? Conditions.negated(not.input())
                : subquery.value();
        yield any(subquery.plan(), evaluatedOnce(test, subquery.plan()), unknown);
      }
    };
  }

  private Expression scalar(Operator plan, Expression value) {
    if (!outer.isUsedBy(plan)) {
      // As a relation of one row, it can be joined wherever the join order finds it best.
      Operator row =
          RowBounds.exactlyOne(plan)
              ? plan
              : new Join(Join.Kind.SINGLE, Rows.single(), plan, Literal.TRUE);
      outer.join(Join.Kind.INNER, row, null);
      return value;
    }
    AggregatedRow row = AggregatedRow.join(plan, outer, settings);
    if (row != null) {
      return row.valueOrNull(value);
    }
    outer.join(Join.Kind.SINGLE, plan, null);
    return value;
  }

  private Expression exists(Operator plan) {
    if (plan instanceof Project
        || plan instanceof Sort
        || (plan instanceof Limit limit && limit.offset() == 0 && limit.count() > 0)) {
      return exists(((UnaryNode) plan).input());
    }
    AggregatedRow row = outer.isUsedBy(plan) ? AggregatedRow.join(plan, outer, settings) : null;
    if (row != null) {
      return row.exists();
    }
    Column mark = Column.fresh("exists", PrimitiveType.BOOLEAN);
    outer.join(Join.Kind.MARK, plan, mark);
    return mark;
  }

  /** TRUE if the test is true for some row, else NULL if it is NULL for some row, else FALSE. */
  private Expression any(Operator plan, Expression test, Literal unknown) {
    Comparison summarized = Columns.free(plan).isEmpty() ? outerToInner(test, plan) : null;
    if (summarized != null && summarized.kind() != Comparison.Kind.EQUAL) {
      ValueSummary summary = ValueSummary.join(plan, summarized, outer);
      return threeValued(summary.someValuePasses(), summary.someTestIsNull(), unknown);
    } else if (unknown.equals(Literal.FALSE)) {
      return exists(new Filter(test, plan));
    } else if (summarized == null && unknown.equals(Literal.TRUE)) {
      return exists(new Filter(new Coalesce(List.of(test, Literal.TRUE)), plan));
    }
    Operator rows = sharing.reusable("subquery", plan);
    Renaming renaming = new Renaming();
    Operator again = renaming.copy(rows);
    Expression found = exists(new Filter(test, rows));
    Expression someTestIsNull =
        summarized == null
            ? exists(new Filter(new IsNull(renaming.apply(test)), again))
            : ValueSummary.join(again, (Comparison) renaming.apply(summarized), outer)
                .someTestIsNull();
    return threeValued(found, someTestIsNull, unknown);
  }

  private static Expression threeValued(Expression found, Expression someNull, Literal unknown) {
    return new Or(List.of(found, Expressions.and(someNull, unknown)));
  }

  /** The test as a comparison of an outer value with one of the plan, if it is one. */
  private static @Nullable Comparison outerToInner(Expression test, Operator plan) {
    Set<Column> inner = Columns.output(plan);
    return test instanceof Comparison comparison
            && comparison.kind() != Comparison.Kind.NULL_SAFE_EQUAL
            && !comparison.left().type().isNested()
            && Collections.disjoint(inner, comparison.left().columns())
            && inner.containsAll(comparison.right().columns())
        ? comparison
        : null;
  }

  /** A volatile operand is evaluated for each outer row, not for each pair of rows. */
  private Expression evaluatedOnce(Expression test, Operator plan) {
    Set<Column> inner = Columns.output(plan);
    return test.transformDown(
        part ->
            !part.deterministic() && Collections.disjoint(inner, part.columns())
                ? outer.compute(part)
                : part);
  }
}
