package dev.skep.compiler.optimizer.analysis;

import dev.skep.exec.function.AggregateFunction;
import dev.skep.exec.function.Argument;
import dev.skep.exec.function.registry.FunctionRegistry;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.type.DataType;
import dev.skep.semantic.expression.Cast;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import dev.skep.semantic.plan.AggregateCall;
import java.util.List;
import java.util.stream.IntStream;

/** Makes calls of the built-in aggregates. */
public final class Aggregates {
  private Aggregates() {}

  /** A call with a fresh column. */
  public static AggregateCall call(String name, Expression... arguments) {
    AggregateFunction function = bind(name, Column.types(List.of(arguments)));
    return AggregateCall.of(
        function,
        IntStream.range(0, arguments.length)
            .mapToObj(i -> Cast.to(function.argumentTypes().get(i), arguments[i]))
            .toList());
  }

  /** The same call with its result in another column. */
  public static AggregateCall into(Column column, AggregateCall call) {
    return new AggregateCall(
        column, call.function(), call.arguments(), call.distinct(), call.filter());
  }

  /** The same call over only those of its rows that pass a condition. */
  public static AggregateCall where(Expression condition, AggregateCall call) {
    return new AggregateCall(
        call.column(),
        call.function(),
        call.arguments(),
        call.distinct(),
        Expressions.and(condition, call.filter()));
  }

  private static AggregateFunction bind(String name, List<DataType> types) {
    return FunctionRegistry.builtIn()
        .aggregate(name, types.stream().map(Argument::of).toList(), Settings.EMPTY);
  }
}
