package dev.skep.compiler.optimizer.filter;

import dev.skep.compiler.optimizer.analysis.Columns;
import dev.skep.compiler.optimizer.analysis.Conditions;
import dev.skep.compiler.optimizer.analysis.Trees;
import dev.skep.compiler.optimizer.rule.PlanRule;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.expression.Or;
import dev.skep.semantic.plan.Join;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.QueryPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A join on {@code (a.x = 1 AND b.y = 2) OR (a.x = 3 AND b.y = 4)} also gets {@code a.x = 1 OR a.x
 * = 3} and its like for b, which can be pushed down to the tables.
 */
public final class InferFiltersFromOr implements PlanRule {
  @Override
  public QueryPlan apply(QueryPlan plan) {
    return Trees.map(plan, tree -> tree.transformUp(InferFiltersFromOr::infer));
  }

  private static Operator infer(Operator node) {
    if (!(node instanceof Join join)) {
      return node;
    }
    List<Expression> inferred = new ArrayList<>();
    for (Expression term : Expressions.conjuncts(join.condition())) {
      if (term instanceof Or) {
        if (!join.kind().keepsUnmatchedLeft()) {
          forEachTable(join.left(), term, inferred);
        }
        if (!join.kind().keepsUnmatchedRight()) {
          forEachTable(join.right(), term, inferred);
        }
      }
    }
    Expression more = Expressions.and(inferred);
    return more.equals(Literal.TRUE)
        ? node
        : join.mapExpressions(own -> Expressions.and(more, own));
  }

  private static void forEachTable(Operator side, Expression or, List<Expression> inferred) {
    if (side instanceof Join) {
      side.children().forEach(child -> forEachTable(child, or, inferred));
    } else {
      Set<Column> own = Columns.output(side);
      inferred.add(
          Conditions.implied(
              or,
              term ->
                  !term.columns().isEmpty()
                      && own.containsAll(term.columns())
                      && Conditions.harmless(term)));
    }
  }
}
