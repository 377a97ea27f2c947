package dev.skep.compiler.optimizer.aggregate;

import dev.skep.compiler.optimizer.analysis.Aggregates;
import dev.skep.exec.function.Argument;
import dev.skep.exec.function.registry.FunctionRegistry;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.semantic.expression.Call;
import dev.skep.semantic.expression.Cast;
import dev.skep.semantic.expression.Coalesce;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.plan.AggregateCall;
import dev.skep.semantic.plan.Assignment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates computed over finer groups first, and then from those groups' results.
 *
 * @param results each original call's column, computed from the second step
 */
record TwoStepAggregates(
    List<AggregateCall> first, List<AggregateCall> second, List<Assignment> results) {
  /** A sum has ten digits more than this, so no partial sum overflows and then looks empty. */
  private static final int MOST_SUMMED_DIGITS = DecimalType.MAX_PRECISION - 10;

  /** Null unless every call can be split. */
  static @Nullable TwoStepAggregates of(List<AggregateCall> calls) {
    TwoStepAggregates steps =
        new TwoStepAggregates(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    for (AggregateCall call : calls) {
      Expression result = call.distinct() ? null : steps.split(call);
      if (result == null) {
        return null;
      }
      steps.results.add(new Assignment(call.column(), Cast.to(call.column().type(), result)));
    }
    return steps;
  }

  private @Nullable Expression split(AggregateCall call) {
    if (Aggregates.isBuiltIn(call, "count")) {
      return new Coalesce(List.of(twice(call, "sum"), Literal.of(0L)));
    } else if (Aggregates.isBuiltIn(call, "min", "max")) {
      return twice(call, call.function().name());
    } else if (Aggregates.isBuiltIn(call, "sum")) {
      boolean mayOverflow =
          call.arguments().get(0).type() instanceof DecimalType decimal
              && decimal.precision() > MOST_SUMMED_DIGITS;
      return mayOverflow ? null : twice(call, "sum");
    } else if (Aggregates.isBuiltIn(call, "avg") && call.column().type() == PrimitiveType.DOUBLE) {
      Expression value = Cast.to(PrimitiveType.DOUBLE, call.arguments().get(0));
      Column sum = twice(Aggregates.where(call.filter(), Aggregates.call("sum", value)), "sum");
      Column count = twice(Aggregates.where(call.filter(), Aggregates.call("count", value)), "sum");
      List<Argument> doubles = Collections.nCopies(2, Argument.of(PrimitiveType.DOUBLE));
      return new Call(
          FunctionRegistry.builtIn().scalar("/", doubles, Settings.EMPTY),
          List.of(sum, Cast.to(PrimitiveType.DOUBLE, count)));
    }
    return null;
  }

  private Column twice(AggregateCall call, String combiner) {
    AggregateCall partial = Aggregates.into(call.column().renewed(), call);
    AggregateCall combined = Aggregates.call(combiner, partial.column());
    first.add(partial);
    second.add(combined);
    return combined.column();
  }
}
