package dev.skep.compiler.optimizer.aggregate;

import dev.skep.compiler.optimizer.analysis.Aggregates;
import dev.skep.compiler.optimizer.analysis.Conjuncts;
import dev.skep.exec.function.Combiner;
import dev.skep.exec.type.DecimalType;
import dev.skep.semantic.expression.Cast;
import dev.skep.semantic.expression.Coalesce;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.plan.AggregateCall;
import dev.skep.semantic.plan.Assignment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Aggregates computed over finer groups first, and then from those groups' results. */
final class TwoStepAggregates {
  /** A sum has ten digits more than this, so no partial sum overflows and then looks empty. */
  private static final int MOST_SUMMED_DIGITS = DecimalType.MAX_PRECISION - 10;

  private final List<AggregateCall> first = new ArrayList<>();
  private final List<AggregateCall> second = new ArrayList<>();
  private final List<Assignment> results = new ArrayList<>();
  private final Map<List<Object>, Column> known = new HashMap<>();

  private TwoStepAggregates() {}

  /** Null unless every call can be split. */
  static @Nullable TwoStepAggregates of(List<AggregateCall> calls) {
    return of(calls, term -> false);
  }

  /** The terms of the calls' filters that pass the test are left to the second step. */
  static @Nullable TwoStepAggregates of(List<AggregateCall> calls, Predicate<Expression> late) {
    TwoStepAggregates steps = new TwoStepAggregates();
    for (AggregateCall call : calls) {
      Expression result =
          call.distinct() ? null : steps.split(call, Conjuncts.split(call.filter(), late));
      if (result == null) {
        return null;
      }
      steps.results.add(new Assignment(call.column(), Cast.to(call.column().type(), result)));
    }
    return steps;
  }

  List<AggregateCall> first() {
    return first;
  }

  List<AggregateCall> second() {
    return second;
  }

  /** Each original call's column, computed from the second step. */
  List<Assignment> results() {
    return results;
  }

  private @Nullable Expression split(AggregateCall call, Conjuncts filter) {
    Combiner combiner = call.function().combiner();
    if (combiner == Combiner.COUNT) {
      return new Coalesce(List.of(twice(call, "sum", filter), Literal.of(0L)));
    } else if (combiner.ignoresRepeats()) {
      return twice(call, combiner == Combiner.MIN ? "min" : "max", filter);
    } else if (combiner == Combiner.SUM) {
      boolean mayOverflow =
          call.arguments().get(0).type() instanceof DecimalType decimal
              && decimal.precision() > MOST_SUMMED_DIGITS;
      return mayOverflow ? null : twice(call, "sum", filter);
    }
    return null;
  }

  private Column twice(AggregateCall call, String combiner, Conjuncts filter) {
    Expression early = Expressions.and(filter.rest());
    Column partial =
        add(
            new AggregateCall(
                call.column().renewed(), call.function(), call.arguments(), false, early),
            first);
    return add(
        Aggregates.where(Expressions.and(filter.chosen()), Aggregates.call(combiner, partial)),
        second);
  }

  /** Gives the column of the call, or of an equal one that is there already. */
  private Column add(AggregateCall call, List<AggregateCall> step) {
    return known.computeIfAbsent(
        List.of(call.function(), call.arguments(), call.filter()),
        key -> {
          step.add(call);
          return call.column();
        });
  }
}
