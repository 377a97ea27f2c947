package dev.skep.compiler.optimizer.filter;

import dev.skep.compiler.optimizer.analysis.Columns;
import dev.skep.compiler.optimizer.analysis.Conditions;
import dev.skep.compiler.optimizer.analysis.Trees;
import dev.skep.compiler.optimizer.rule.PlanRule;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Comparison;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import dev.skep.semantic.expression.InList;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.plan.Filter;
import dev.skep.semantic.plan.Join;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.QueryPlan;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Carries a filter across a join's equality, unless the join keeps the other side's unmatched rows.
 *
 * <pre>{@code
 * Join(a = b)              Join(a = b)
 *   Filter(a < 5)    =>      Filter(a < 5)
 *     left                     left
 *   right                    Filter(b < 5)
 *                              right
 * }</pre>
 */
public final class InferJoinFilters implements PlanRule {
  private final UnaryOperator<Operator> normalizer;

  /** The normalizer pushes each new filter down, to where the joins below find it. */
  public InferJoinFilters(UnaryOperator<Operator> normalizer) {
    this.normalizer = normalizer;
  }

  @Override
  public QueryPlan apply(QueryPlan plan) {
    return Trees.map(plan, tree -> tree.transformDown(this::infer));
  }

  private Operator infer(Operator node) {
    if (!(node instanceof Join join)) {
      return node;
    }
    Operator left = join.left();
    Operator right = join.right();
    if (!join.kind().keepsUnmatchedLeft()) {
      left = restrict(left, join.right(), join.condition());
    }
    if (!join.kind().keepsUnmatchedRight()) {
      right = restrict(right, join.left(), join.condition());
    }
    return left == join.left() && right == join.right()
        ? node
        : join.withChildren(List.of(left, right));
  }

  private Operator restrict(Operator side, Operator other, Expression condition) {
    Set<Column> own = Columns.output(side);
    Set<Expression> inferred = new LinkedHashSet<>();
    for (Conditions.Equality key : Conditions.equalities(condition)) {
      if (own.contains(key.to()) && !own.contains(key.from())) {
        Set<Expression> bounds = bounds(other, key.from(), key.to());
        if (!bounds.isEmpty()) {
          bounds.removeAll(bounds(side, key.to(), key.to()));
          inferred.addAll(bounds);
        }
      }
    }
    return inferred.isEmpty()
        ? side
        : normalizer.apply(new Filter(Expressions.and(inferred), side));
  }

  /** The comparisons with constants that a column passes unless it is NULL, said of another. */
  private static Set<Expression> bounds(Operator tree, Column column, Column saidOf) {
    Set<Expression> found = new LinkedHashSet<>();
    collect(tree, Set.of(column), saidOf, found);
    return found;
  }

  private static void collect(
      Operator node, Set<Column> equal, Column saidOf, Set<Expression> found) {
    Set<Column> below = equal;
    if (node instanceof Filter filter) {
      for (Expression term : Expressions.conjuncts(filter.condition())) {
        if (boundColumn(term) instanceof Column column && equal.contains(column)) {
          found.add(term.substitute(Map.of(column, saidOf)));
        }
      }
    } else if (node instanceof Join join && join.kind() == Join.Kind.INNER) {
      below = new HashSet<>(equal);
      for (Conditions.Equality key : Conditions.equalities(join.condition())) {
        if (below.contains(key.from())) {
          below.add(key.to());
        }
      }
    }
    for (Operator child : node.children()) {
      collect(child, below, saidOf, found);
    }
  }

  private static Expression boundColumn(Expression term) {
    boolean isBound =
        (term instanceof Comparison || term instanceof InList)
            && term.children().stream().skip(1).allMatch(Literal.class::isInstance);
    return isBound ? term.children().get(0) : Literal.TRUE;
  }
}
