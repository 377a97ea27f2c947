package dev.skep.compiler.optimizer.filter;

import dev.skep.compiler.optimizer.analysis.Conditions;
import dev.skep.compiler.optimizer.analysis.Trees;
import dev.skep.compiler.optimizer.rule.PlanRule;
import dev.skep.compiler.statistics.Estimate;
import dev.skep.compiler.statistics.Estimator;
import dev.skep.compiler.statistics.Selectivity;
import dev.skep.compiler.statistics.TableFiles;
import dev.skep.exec.type.Layout;
import dev.skep.semantic.expression.And;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import dev.skep.semantic.plan.Filter;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.QueryPlan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Puts first the terms of a filter that drop the most rows for their cost. A term that can fail
 * stays behind all those that were written before it.
 */
public final class OrderConjuncts implements PlanRule {

  private static final double TEXT_COST = 3;

  private final TableFiles files;

  private record Ranked(Expression term, double rank) {}

  public OrderConjuncts(TableFiles files) {
    this.files = files;
  }

  @Override
  public QueryPlan apply(QueryPlan plan) {
    Estimator estimator = new Estimator(files, plan.shared());
    return Trees.map(plan, tree -> tree.transformDown(node -> order(node, estimator)));
  }

  private static Operator order(Operator node, Estimator estimator) {
    if (!(node instanceof Filter filter && filter.condition() instanceof And and)
        || !and.deterministic()) {
      return node;
    }
    Estimate input = estimator.estimate(filter.input());
    // The bounds of one column are ranked together, since it is decoded once for them all.
    Map<Object, List<Expression>> groups = new LinkedHashMap<>();
    for (Expression term : and.terms()) {
      boolean bound = term.columns().size() == 1 && Conditions.harmless(term);
      groups.computeIfAbsent(bound ? term.columns() : term, key -> new ArrayList<>()).add(term);
    }
    List<Ranked> ranked = new ArrayList<>();
    double highest = 0;
    for (List<Expression> group : groups.values()) {
      Expression term = Expressions.and(group);
      double rank = cost(term) / Math.max(1e-3, 1 - Selectivity.of(term, input));
      highest = Math.max(highest, rank);
      ranked.add(new Ranked(term, Conditions.harmless(term) ? rank : highest));
    }
    ranked.sort(Comparator.comparingDouble(Ranked::rank));
    Expression ordered = Expressions.and(ranked.stream().map(Ranked::term).toList());
    return ordered.equals(and) ? node : new Filter(ordered, filter.input());
  }

  private static double cost(Expression term) {
    double cost = 0;
    for (Column column : term.columns()) {
      cost += column.type().layout() == Layout.LONG ? 1 : TEXT_COST;
    }
    return cost + Trees.callCost(term);
  }
}
