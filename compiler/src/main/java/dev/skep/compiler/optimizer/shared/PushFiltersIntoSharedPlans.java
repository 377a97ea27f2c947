package dev.skep.compiler.optimizer.shared;

import dev.skep.compiler.optimizer.analysis.Columns;
import dev.skep.compiler.optimizer.analysis.Conditions;
import dev.skep.compiler.optimizer.analysis.Trees;
import dev.skep.compiler.optimizer.rule.PlanRule;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.expression.Or;
import dev.skep.semantic.plan.Filter;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.QueryPlan;
import dev.skep.semantic.plan.SharedPlan;
import dev.skep.semantic.plan.SharedScan;
import dev.skep.semantic.plan.Sink;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Where all readers of a shared plan filter one of its columns, the plan keeps only the rows that
 * pass one of those filters. The readers keep their own.
 *
 * <pre>
 * c: plan                         c: Filter(d IN (1, 2)) over plan
 * Join                      =>    Join
 *   Filter(d = 1) over c            Filter(d = 1) over c
 *   Filter(d = 2) over c            Filter(d = 2) over c
 * </pre>
 */
public final class PushFiltersIntoSharedPlans implements PlanRule {
  private final UnaryOperator<Operator> normalizer;

  /** The normalizer pushes each new filter down, on to the readers of earlier plans. */
  public PushFiltersIntoSharedPlans(UnaryOperator<Operator> normalizer) {
    this.normalizer = normalizer;
  }

  @Override
  public QueryPlan apply(QueryPlan plan) {
    if (plan.shared().isEmpty()) {
      return plan;
    }
    Map<Integer, List<Expression>> wanted = new HashMap<>();
    UnaryOperator<Operator> visit =
        tree -> {
          Operator normal = normalizer.apply(tree);
          collect(normal, Literal.TRUE, wanted);
          return normal;
        };
    List<Sink> sinks = Trees.mapSinks(plan, visit);
    Deque<SharedPlan> shared = new ArrayDeque<>();
    boolean pushed = false;
    for (int i = plan.shared().size() - 1; i >= 0; i--) {
      SharedPlan each = plan.shared().get(i);
      Expression filter = byColumn(wanted.getOrDefault(each.id(), List.of(Literal.TRUE)));
      pushed |= !filter.equals(Literal.TRUE);
      shared.addFirst(Trees.withPlan(each, visit.apply(Filter.of(filter, each.plan()))));
    }
    return pushed ? new QueryPlan(List.copyOf(shared), sinks) : plan;
  }

  /** Notes the condition right above each reader, over the shared plan's columns. */
  private static void collect(
      Operator node, Expression above, Map<Integer, List<Expression>> wanted) {
    if (node instanceof SharedScan scan) {
      wanted
          .computeIfAbsent(scan.id(), id -> new ArrayList<>())
          .add(above.substitute(Columns.zip(scan.output(), scan.sources())));
    }
    Expression condition = node instanceof Filter filter ? filter.condition() : Literal.TRUE;
    node.children().forEach(child -> collect(child, condition, wanted));
  }

  /** A term for each column, since one OR of everything could not be pushed any further. */
  private static Expression byColumn(List<Expression> alternatives) {
    Expression any = new Or(alternatives);
    List<Expression> terms = new ArrayList<>();
    for (Column column : alternatives.get(0).columns()) {
      Set<Column> only = Set.of(column);
      terms.add(
          Conditions.implied(
              any, term -> term.columns().equals(only) && Conditions.harmless(term)));
    }
    return Expressions.and(terms);
  }
}
