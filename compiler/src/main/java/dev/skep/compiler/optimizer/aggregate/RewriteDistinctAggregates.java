package dev.skep.compiler.optimizer.aggregate;

import dev.skep.compiler.optimizer.analysis.Aggregates;
import dev.skep.compiler.optimizer.analysis.Conditions;
import dev.skep.compiler.optimizer.rule.NodeRule;
import dev.skep.exec.function.cast.NestedTypes;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.semantic.expression.Cast;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Comparison;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.plan.Aggregate;
import dev.skep.semantic.plan.AggregateCall;
import dev.skep.semantic.plan.Assignment;
import dev.skep.semantic.plan.Expand;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Project;
import dev.skep.semantic.tree.TreeNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Computes DISTINCT calls over an inner aggregate that also groups by their arguments.
 *
 * <p>With one list of arguments, the plain calls are computed in two steps. Otherwise each row is
 * expanded into one per list and one for the plain calls, told apart by a branch number.
 *
 * <pre>
 * Aggregate(k; count(DISTINCT x))          Aggregate(k; count(x))
 *   input                            =>      Aggregate(k, x)
 *                                              input
 * </pre>
 */
public final class RewriteDistinctAggregates implements NodeRule {
  private static final int PLAIN_BRANCH = 0;

  @Override
  public boolean required() {
    return true;
  }

  @Override
  public Operator apply(Operator node) {
    if (!(node instanceof Aggregate aggregate)
        || aggregate.calls().stream().noneMatch(AggregateCall::distinct)) {
      return node;
    }
    List<AggregateCall> plain = new ArrayList<>();
    Map<List<Expression>, List<AggregateCall>> byArguments = new LinkedHashMap<>();
    for (AggregateCall call : aggregate.calls()) {
      if (call.distinct() && !call.function().combiner().ignoresRepeats()) {
        byArguments.computeIfAbsent(keysOf(call), key -> new ArrayList<>()).add(call);
      } else {
        plain.add(notDistinct(call, call.arguments(), call.filter()));
      }
    }
    if (byArguments.isEmpty()) {
      return new Aggregate(aggregate.keys(), plain, aggregate.seeds(), aggregate.input());
    }
    TwoStepAggregates steps = byArguments.size() == 1 ? TwoStepAggregates.of(plain) : null;
    List<List<AggregateCall>> groups = List.copyOf(byArguments.values());
    return steps != null
        ? nested(aggregate, groups.get(0), steps)
        : expanded(aggregate, groups, plain);
  }

  private static Operator nested(
      Aggregate aggregate, List<AggregateCall> distinct, TwoStepAggregates plain) {
    Levels levels = new Levels(aggregate.keys());
    levels.inner.addAll(plain.first());
    levels.outer.addAll(plain.second());
    List<Assignment> arguments = levels.add(distinct, Literal.TRUE);
    Operator inner =
        new Aggregate(
            List.copyOf(levels.keys), levels.inner, Project.extend(arguments, aggregate.input()));
    return Project.extend(
        plain.results(), new Aggregate(aggregate.keys(), levels.outer, aggregate.seeds(), inner));
  }

  private static Operator expanded(
      Aggregate aggregate, List<List<AggregateCall>> groups, List<AggregateCall> plain) {
    Column branch = Column.fresh("branch", PrimitiveType.INT);
    Levels levels = new Levels(Operator.concat(aggregate.keys(), List.of(branch)));
    Map<Integer, List<Assignment>> branches = new LinkedHashMap<>();
    for (AggregateCall call : plain) {
      Expression chosen = Comparison.equal(branch, Literal.of(PLAIN_BRANCH));
      AggregateCall once = Aggregates.where(chosen, Aggregates.into(call.column().renewed(), call));
      levels.inner.add(once);
      levels.outer.add(
          Aggregates.where(chosen, Aggregates.into(call.column(), OnlyValue.of(once.column()))));
      branches.put(PLAIN_BRANCH, List.of());
    }
    for (int i = 1; i <= groups.size(); i++) {
      branches.put(i, levels.add(groups.get(i - 1), Comparison.equal(branch, Literal.of(i))));
    }

    List<Column> added = levels.keys.subList(aggregate.keys().size(), levels.keys.size());
    List<List<Expression>> projections = new ArrayList<>();
    branches.forEach(
        (number, arguments) -> {
          Map<Column, Expression> values = new HashMap<>(Map.of(branch, Literal.of((int) number)));
          arguments.forEach(each -> values.put(each.column(), each.value()));
          projections.add(
              added.stream()
                  .map(column -> values.getOrDefault(column, Literal.nullOf(column.type())))
                  .toList());
        });
    List<List<@Nullable Object>> seeds = new ArrayList<>();
    for (List<@Nullable Object> seed : aggregate.seeds()) {
      List<@Nullable Object> longer = new ArrayList<>(seed);
      longer.add(PLAIN_BRANCH);
      longer.addAll(Collections.nCopies(added.size() - 1, null));
      seeds.add(longer);
    }
    Expand expand = new Expand(List.copyOf(added), projections, aggregate.input());
    Operator inner = new Aggregate(List.copyOf(levels.keys), levels.inner, seeds, expand);
    return new Aggregate(aggregate.keys(), levels.outer, aggregate.seeds(), inner);
  }

  /**
   * A cast that keeps values apart can wait, so count(DISTINCT a) and sum(DISTINCT a) share a key.
   */
  static List<Expression> keysOf(AggregateCall call) {
    return TreeNode.mapAll(
        call.arguments(),
        each -> each instanceof Cast cast && Conditions.widens(cast) ? cast.input() : each);
  }

  private static AggregateCall notDistinct(
      AggregateCall call, List<Expression> arguments, Expression filter) {
    return new AggregateCall(call.column(), call.function(), arguments, false, filter);
  }

  /** The inner aggregate's keys, and the calls of both aggregates. */
  private static final class Levels {
    final List<Column> keys;
    final List<AggregateCall> inner = new ArrayList<>();
    final List<AggregateCall> outer = new ArrayList<>();

    Levels(List<Column> keys) {
      this.keys = new ArrayList<>(keys);
    }

    /** A map that is a key has lost the order of its entries, so one of the rows supplies it. */
    private Column valueOf(Column key) {
      if (!NestedTypes.holdsMap(key.type())) {
        return key;
      }
      AggregateCall original = OnlyValue.of(key);
      inner.add(original);
      return original.column();
    }

    /** Adds calls that have the same arguments, and gives the keys that must hold those. */
    List<Assignment> add(List<AggregateCall> calls, Expression ownRows) {
      List<Assignment> assignments = new ArrayList<>();
      List<Expression> arguments = new ArrayList<>();
      for (Expression argument : keysOf(calls.get(0))) {
        // A function may need a constant to stay one, but the inner aggregate needs a key.
        Assignment key = Assignment.fresh("distinct", argument);
        assignments.add(key);
        keys.add(key.column());
        arguments.add(argument instanceof Literal ? argument : valueOf(key.column()));
      }
      for (AggregateCall call : calls) {
        Expression filter = ownRows;
        if (!call.filter().equals(Literal.TRUE)) {
          AggregateCall passed =
              Aggregates.where(Expressions.and(ownRows, call.filter()), Aggregates.call("count"));
          inner.add(passed);
          filter = new Comparison(Comparison.Kind.GREATER, passed.column(), Literal.of(0L));
        }
        List<Expression> typed =
            IntStream.range(0, arguments.size())
                .mapToObj(i -> Cast.to(call.arguments().get(i).type(), arguments.get(i)))
                .toList();
        outer.add(notDistinct(call, typed, filter));
      }
      return assignments;
    }
  }
}
