package dev.skep.exec.function.aggregate;

import dev.skep.exec.function.Combiner;
import dev.skep.exec.function.declare.Aggregating;
import dev.skep.exec.function.declare.Aggregation;
import dev.skep.exec.function.declare.Signature;
import dev.skep.exec.type.DataType;
import dev.skep.exec.value.Values;
import java.util.function.BinaryOperator;

/** min and max. A NULL inside a nested value loses in both. */
public final class Extremes {
  private Extremes() {}

  @Aggregating(
      name = "min",
      doc = "The least value.",
      example = "min(x) = 1",
      combiner = Combiner.MIN)
  public static Aggregation min(Signature call) {
    return keeping(call, (kept, next) -> Values.compareNullsLast(next, kept) < 0 ? next : kept);
  }

  @Aggregating(
      name = "max",
      doc = "The greatest value.",
      example = "max(x) = 5",
      combiner = Combiner.MAX)
  public static Aggregation max(Signature call) {
    return keeping(call, (kept, next) -> Values.compare(next, kept) > 0 ? next : kept);
  }

  private static Aggregation keeping(Signature call, BinaryOperator<Object> better) {
    DataType type = call.expect(1).type(0);
    return new Aggregation(call.returns(type), type, site -> new Fold(null, better));
  }
}
