package dev.skep.semantic.query;

import dev.skep.exec.function.AggregateFunction;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.block.Calls;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.plan.Aggregate;
import dev.skep.semantic.plan.AggregateCall;
import dev.skep.semantic.plan.Expand;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.typing.FunctionResolver;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds a SELECT's aggregation from its keys and its aggregation map. */
final class AggregationBinder {
  private final ExpressionBinder binder;
  private final Map<List<Object>, AggregateCall> calls = new LinkedHashMap<>();

  /** The plan after grouping, and the binder for the clauses over it. */
  record Grouped(Operator plan, ExpressionBinder binder, Grouping grouping) {}

  AggregationBinder(ExpressionBinder binder) {
    this.binder = binder;
  }

  Grouped bind(GroupingSets sets, Map<String, AstNode> aggregations, Operator input) {
    Map<String, Expression> results = new HashMap<>();
    aggregations.forEach(
        (key, call) -> results.put(key, ExpressionBinder.at(call, () -> result(call))));
    KeyProjection precomputed = new KeyProjection(input);
    List<Column> sources = sets.keys().stream().map(precomputed::column).toList();
    List<AggregateCall> bound = List.copyOf(calls.values());
    Aggregate aggregate =
        sets.ids().isEmpty()
            ? new Aggregate(sources, bound, precomputed.plan())
            : overSets(sets, sources, bound, precomputed.plan());
    KeyedGroups groups = KeyedGroups.of(aggregate);
    Map<Expression, Column> keys = new LinkedHashMap<>();
    sets.keys().forEach(key -> keys.put(key, groups.keys().get(keys.size())));
    Expression id = sets.ids().isEmpty() ? Literal.of(0L) : aggregate.keys().get(keys.size());
    Grouping grouping = new Grouping(keys, new HashSet<>(input.output()), id);
    return new Grouped(groups.plan(), binder.knowing(results).after(grouping), grouping);
  }

  /** Each row goes in once per grouping set, with NULL for the keys that the set leaves out. */
  private static Aggregate overSets(
      GroupingSets sets, List<Column> sources, List<AggregateCall> calls, Operator input) {
    List<Column> keys =
        Operator.concat(
            sources.stream().map(Column::renewed).toList(),
            List.of(Column.fresh(Grouping.ID_NAME, PrimitiveType.BIGINT)));
    List<List<Expression>> projections = new ArrayList<>();
    List<List<@Nullable Object>> seeds = new ArrayList<>();
    for (long id : sets.ids()) {
      List<Expression> values = new ArrayList<>();
      for (Column source : sources) {
        values.add(sets.omits(id, values.size()) ? Literal.nullOf(source.type()) : source);
      }
      if (values.stream().allMatch(Literal.class::isInstance)) {
        List<@Nullable Object> seed = new ArrayList<>(Collections.nCopies(values.size(), null));
        seed.add(id);
        seeds.add(seed);
      }
      values.add(Literal.of(id));
      projections.add(values);
    }
    return new Aggregate(keys, calls, seeds, new Expand(keys, projections, input));
  }

  private Expression result(AstNode call) {
    if (call.last().is(AstKind.TOK_WITHIN_GROUP)) {
      return new OrderedSetBinder(binder, this).bind(call);
    }
    return add(
        Calls.name(call), arguments(call, binder), call.is(AstKind.TOK_FUNCTIONDI), Literal.TRUE);
  }

  /** count(*) has no arguments, and for any other function a star is all columns. */
  static List<Expression> arguments(AstNode call, ExpressionBinder binder) {
    if (call.is(AstKind.TOK_FUNCTIONSTAR) && Calls.name(call).equals("count")) {
      return List.of();
    }
    return CallBinder.arguments(call, binder).stream()
        .map(value -> binder.finish(value, call))
        .toList();
  }

  /** The column of an aggregate, which is computed once however often it is asked for. */
  Column add(String name, List<Expression> arguments, boolean distinct, Expression filter) {
    FunctionResolver.Applied<AggregateFunction> applied =
        binder.environment().functions().aggregate(name, arguments);
    AggregateFunction function = applied.function();
    return calls
        .computeIfAbsent(
            List.of(applied, distinct, filter),
            unused ->
                new AggregateCall(
                    Column.fresh(function.name(), function.resultType()),
                    function,
                    applied.arguments(),
                    distinct,
                    filter))
        .column();
  }
}
