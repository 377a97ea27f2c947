package dev.skep.compiler.optimizer.aggregate;

import dev.skep.compiler.optimizer.analysis.Aggregates;
import dev.skep.compiler.optimizer.rule.NodeRule;
import dev.skep.compiler.optimizer.rule.OptimizerSettings;
import dev.skep.exec.function.Argument;
import dev.skep.exec.function.Combiner;
import dev.skep.exec.function.cast.Conversions;
import dev.skep.exec.function.registry.FunctionRegistry;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Decimals;
import dev.skep.semantic.expression.Call;
import dev.skep.semantic.expression.Case;
import dev.skep.semantic.expression.Cast;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Comparison;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.plan.Aggregate;
import dev.skep.semantic.plan.AggregateCall;
import dev.skep.semantic.plan.Assignment;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Project;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Computes avg, variances and standard deviations from sums and counts, which lie flat in a group's
 * entry and can be computed in steps. Hive's planner does the same, and these are its formulas, so
 * the digits depend on the rule and it is not optional.
 *
 * <pre>
 * Aggregate(k; m = avg(x))          Project(k, m = s / n)
 *   input                     =>      Aggregate(k; s = sum(x), n = count(x))
 *                                       input
 * </pre>
 */
public final class MeansToSums implements NodeRule {

  private static final DecimalType WHOLE_BIGINT = Conversions.asDecimal(PrimitiveType.BIGINT);
  private static final Literal ZERO = new Literal(0.0, PrimitiveType.DOUBLE);

  private final boolean enabled;

  public MeansToSums(Settings settings) {
    enabled = settings.get(OptimizerSettings.HIVE_PLANNER);
  }

  @Override
  public boolean required() {
    return true;
  }

  @Override
  public Operator apply(Operator node) {
    if (!enabled
        || !(node instanceof Aggregate aggregate)
        || aggregate.calls().stream().noneMatch(MeansToSums::isMean)) {
      return node;
    }
    Totals totals = new Totals();
    aggregate.calls().stream().filter(call -> !isMean(call)).forEach(totals::keep);
    List<Assignment> results = new ArrayList<>();
    for (AggregateCall call : aggregate.calls()) {
      if (isMean(call)) {
        Expression value = call.arguments().get(0);
        results.add(
            new Assignment(
                call.column(),
                call.function().combiner() == Combiner.MEAN
                    ? average(call, value, totals)
                    : variance(call, value, totals)));
      }
    }
    return Project.extend(
        results,
        new Aggregate(aggregate.keys(), totals.calls, aggregate.seeds(), aggregate.input()));
  }

  /** A DISTINCT call waits until it is rewritten, and a volatile value cannot be used twice. */
  private static boolean isMean(AggregateCall call) {
    return call.function().combiner().isMoment()
        && !call.distinct()
        && call.arguments().get(0).deterministic()
        && call.filter().deterministic();
  }

  private static Expression average(AggregateCall call, Expression value, Totals totals) {
    Column count = totals.of("count", withoutNumericCast(value), call);
    if (value.type() instanceof DecimalType) {
      Column sum = totals.of("sum", value, call);
      Expression quotient = compute("/", sum, Cast.to(WHOLE_BIGINT, count));
      return Cast.to(call.column().type(), atHiveScale(quotient, (DecimalType) sum.type()));
    }
    // Integers are summed exactly, and bigints as decimals so that the sum cannot wrap around.
    Expression exact = withoutNumericCast(value);
    Expression summed =
        exact.type() == PrimitiveType.BIGINT
            ? Cast.to(WHOLE_BIGINT, exact)
            : exact.type().isIntegral() ? exact : value;
    return compute("/", asDouble(totals.of("sum", summed, call)), asDouble(count));
  }

  /** Hive keeps only the decimal places that 38 digits leave beside the whole part of the sum. */
  private static Expression atHiveScale(Expression quotient, DecimalType sum) {
    DecimalType widest = Decimals.typeOf(Decimals.integerDigits(sum), DecimalType.MAX_PRECISION);
    return widest.scale() < ((DecimalType) quotient.type()).scale()
        ? Cast.to(widest, quotient)
        : quotient;
  }

  private static Expression variance(AggregateCall call, Expression value, Totals totals) {
    Expression count = asDouble(totals.of("count", withoutNumericCast(value), call));
    Column sum = totals.of("sum", value, call);
    Column squares = totals.of("sum", compute("*", value, value), call);
    Expression spread = compute("-", squares, compute("/", compute("*", sum, sum), count));
    // Rounding can leave the spread of equal values just below zero.
    Expression clamped =
        Case.ifElse(new Comparison(Comparison.Kind.LESS, spread, ZERO), ZERO, spread);
    Combiner combiner = call.function().combiner();
    Expression freedom =
        combiner.isOfSample() ? compute("-", count, asDouble(Literal.of(1))) : count;
    Expression variance = compute("/", clamped, freedom);
    return combiner.isDeviation() ? compute("sqrt", variance) : variance;
  }

  private static Expression withoutNumericCast(Expression value) {
    return value instanceof Cast cast
            && cast.type() == PrimitiveType.DOUBLE
            && cast.input().type().isNumeric()
        ? cast.input()
        : value;
  }

  private static Expression asDouble(Expression number) {
    return Cast.to(PrimitiveType.DOUBLE, number);
  }

  private static Expression compute(String function, Expression... operands) {
    List<Argument> types = Stream.of(operands).map(each -> Argument.of(each.type())).toList();
    return new Call(
        FunctionRegistry.builtIn().scalar(function, types, Settings.EMPTY), List.of(operands));
  }

  /** The calls of the new aggregate, in which a sum or count that is there already serves again. */
  private static final class Totals {
    final List<AggregateCall> calls = new ArrayList<>();
    private final Map<List<Object>, Column> known = new HashMap<>();

    void keep(AggregateCall call) {
      calls.add(call);
      known.putIfAbsent(key(call), call.column());
    }

    Column of(String function, Expression value, AggregateCall mean) {
      AggregateCall call = Aggregates.where(mean.filter(), Aggregates.call(function, value));
      if (!known.containsKey(key(call))) {
        keep(call);
      }
      return known.getOrDefault(key(call), call.column());
    }

    private static List<Object> key(AggregateCall call) {
      return List.of(call.function(), call.arguments(), call.distinct(), call.filter());
    }
  }
}
