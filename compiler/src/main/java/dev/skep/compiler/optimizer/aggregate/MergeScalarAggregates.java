package dev.skep.compiler.optimizer.aggregate;

import dev.skep.compiler.optimizer.analysis.Aggregates;
import dev.skep.compiler.optimizer.analysis.Trees;
import dev.skep.compiler.optimizer.rule.PlanRule;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.plan.Aggregate;
import dev.skep.semantic.plan.AggregateCall;
import dev.skep.semantic.plan.Assignment;
import dev.skep.semantic.plan.Filter;
import dev.skep.semantic.plan.Join;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Project;
import dev.skep.semantic.plan.QueryPlan;
import dev.skep.semantic.plan.Rows;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Global aggregates that are joined to each other, and whose inputs differ only in their filters,
 * become one aggregate over one input. Each call keeps to its own rows with a FILTER.
 *
 * <pre>
 * Join                           Aggregate(sum(x) FILTER a, count(y) FILTER b)
 *   Aggregate(sum(x))      =>      Filter(a OR b) over t
 *     Filter(a) over t
 *   Aggregate(count(y))
 *     Filter(b) over t
 * </pre>
 */
public final class MergeScalarAggregates implements PlanRule {
  @Override
  public QueryPlan apply(QueryPlan plan) {
    return Trees.map(plan, MergeScalarAggregates::rewrite);
  }

  private static Operator rewrite(Operator node) {
    if (!isInnerJoin(node)) {
      return node.mapChildren(MergeScalarAggregates::rewrite);
    }
    Operator joins = mapLeaves(node, MergeScalarAggregates::rewrite);
    Map<Object, List<Operator>> byShape = new LinkedHashMap<>();
    Operator unused =
        mapLeaves(
            joins,
            leaf -> {
              Aggregate aggregate = globalAggregate(leaf);
              Object shape = aggregate == null ? null : FusedInputs.shape(aggregate.input());
              if (shape != null && Trees.repeatable(leaf)) {
                byShape.computeIfAbsent(shape, key -> new ArrayList<>()).add(leaf);
              }
              return leaf;
            });
    IdentityHashMap<Operator, Operator> replacements = new IdentityHashMap<>();
    for (List<Operator> alike : byShape.values()) {
      if (alike.size() > 1) {
        alike.forEach(leaf -> replacements.put(leaf, Rows.single()));
        replacements.put(alike.get(0), merge(alike));
      }
    }
    if (replacements.isEmpty()) {
      return joins;
    }
    List<Expression> conditions = new ArrayList<>();
    Operator crossed =
        crossed(mapLeaves(joins, leaf -> replacements.getOrDefault(leaf, leaf)), conditions);
    return Filter.of(Expressions.and(conditions), crossed);
  }

  private static Operator merge(List<Operator> leaves) {
    List<Aggregate> aggregates =
        leaves.stream().map(leaf -> Objects.requireNonNull(globalAggregate(leaf))).toList();
    FusedInputs fused = new FusedInputs(aggregates.stream().map(Aggregate::input).toList());
    List<AggregateCall> calls = new ArrayList<>();
    List<Assignment> computed = new ArrayList<>();
    for (int i = 0; i < leaves.size(); i++) {
      for (AggregateCall call :
          ((Aggregate) aggregates.get(i).mapExpressions(fused::translate)).calls()) {
        calls.add(Aggregates.where(fused.ownRows(i), call));
      }
      if (leaves.get(i) instanceof Project project) {
        project.assignments().stream().filter(each -> !each.isIdentity()).forEach(computed::add);
      }
    }
    return Project.extend(computed, new Aggregate(List.of(), calls, fused.plan()));
  }

  private static @Nullable Aggregate globalAggregate(Operator leaf) {
    Operator node = leaf instanceof Project project ? project.input() : leaf;
    return node instanceof Aggregate aggregate && aggregate.keys().isEmpty() ? aggregate : null;
  }

  /** Takes the conditions out of the joins, since their columns may have moved. */
  private static Operator crossed(Operator node, List<Expression> conditions) {
    if (!isInnerJoin(node)) {
      return node;
    }
    Join join = (Join) node.mapChildren(side -> crossed(side, conditions));
    conditions.add(join.condition());
    return new Join(Join.Kind.INNER, join.left(), join.right(), Literal.TRUE);
  }

  private static Operator mapLeaves(Operator node, UnaryOperator<Operator> rewrite) {
    return isInnerJoin(node)
        ? node.mapChildren(side -> mapLeaves(side, rewrite))
        : rewrite.apply(node);
  }

  private static boolean isInnerJoin(Operator node) {
    return node instanceof Join join
        && join.kind() == Join.Kind.INNER
        && join.condition().deterministic();
  }
}
