package dev.skep.semantic.query;

import dev.skep.exec.error.ErrorCode;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.block.Calls;
import dev.skep.semantic.expression.Case;
import dev.skep.semantic.expression.Coalesce;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Comparison;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.IsNull;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.typing.Coercions;
import dev.skep.semantic.typing.ComparisonBinder;
import dev.skep.semantic.typing.FunctionResolver;
import java.util.List;

/** Binds f(...) WITHIN GROUP (ORDER BY ...) in terms of plain aggregates. */
final class OrderedSetBinder {
  private final ExpressionBinder binder;
  private final AggregationBinder aggregates;
  private final FunctionResolver functions;

  OrderedSetBinder(ExpressionBinder binder, AggregationBinder aggregates) {
    this.binder = binder;
    this.aggregates = aggregates;
    this.functions = binder.environment().functions();
  }

  Expression bind(AstNode call) {
    String name = Calls.name(call);
    List<SortExpression> order =
        call.last().child(0).children().stream()
            .map(key -> SortExpression.of(key, binder::bind, binder.environment().settings()))
            .toList();
    List<Expression> arguments =
        CallBinder.counted(name, binder.bindAll(Calls.arguments(call)), order.size(), order.size());
    if (name.equals("percentile_cont") || name.equals("percentile_disc")) {
      return percentile(name, CallBinder.counted(name, arguments, 1, 1).get(0), order.get(0));
    }
    // The others place one more row, made of the arguments, among the group's.
    Expression before = precedes(order, arguments, Literal.FALSE);
    return switch (name) {
      case "rank" -> plusOne(count(before));
      case "dense_rank" -> {
        Expression row =
            functions.call("struct", order.stream().map(SortExpression::value).toList());
        yield plusOne(aggregates.add("count", List.of(row), true, before));
      }
      case "percent_rank" ->
          Coercions.coalesce(
              List.of(functions.call("/", count(before), count(Literal.TRUE)), Literal.of(0)));
      case "cume_dist" ->
          functions.call(
              "/",
              plusOne(count(precedes(order, arguments, Literal.TRUE))),
              plusOne(count(Literal.TRUE)));
      default -> throw ErrorCode.UNSUPPORTED.raise("WITHIN GROUP after " + name);
    };
  }

  private Expression percentile(String name, Expression fraction, SortExpression key) {
    if (key.ascending()) {
      return aggregates.add(name, List.of(key.value(), fraction), false, Literal.TRUE);
    }
    Column mirrored =
        aggregates.add(
            name, List.of(functions.call("negative", key.value()), fraction), false, Literal.TRUE);
    return functions.call("-", Literal.of(0), mirrored);
  }

  /** Whether a row sorts before the values; {@code onTie} if it sorts with them. */
  private Expression precedes(
      List<SortExpression> order, List<Expression> values, Expression onTie) {
    ComparisonBinder comparisons = binder.environment().comparisons();
    Expression result = onTie;
    for (int i = order.size() - 1; i >= 0; i--) {
      SortExpression key = order.get(i);
      Expression value = values.get(i);
      // Here Hive reverses the place of NULL along with the order.
      boolean nullsPrecede = key.nullsFirst() == key.ascending();
      Expression less =
          comparisons.compare(
              key.ascending() ? Comparison.Kind.LESS : Comparison.Kind.GREATER, key.value(), value);
      result =
          Case.ifElse(
              comparisons.compare(Comparison.Kind.NULL_SAFE_EQUAL, key.value(), value),
              result,
              new Coalesce(List.of(less, new IsNull(nullsPrecede ? key.value() : value))));
    }
    return result;
  }

  private Expression count(Expression filter) {
    return aggregates.add("count", List.of(), false, filter);
  }

  private Expression plusOne(Expression count) {
    return functions.call("+", count, Literal.of(1L));
  }
}
