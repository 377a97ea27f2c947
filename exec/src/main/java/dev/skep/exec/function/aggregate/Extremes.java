package dev.skep.exec.function.aggregate;

import dev.skep.exec.function.declare.Aggregate;
import dev.skep.exec.function.declare.Aggregation;
import dev.skep.exec.function.declare.Signature;
import dev.skep.exec.type.DataType;
import dev.skep.exec.value.Values;

/** min and max. */
public final class Extremes {
  private Extremes() {}

  @Aggregate(name = "min", doc = "The least value.", example = "min(x) = 1")
  public static Aggregation min(Signature call) {
    return keeping(call, -1);
  }

  @Aggregate(name = "max", doc = "The greatest value.", example = "max(x) = 5")
  public static Aggregation max(Signature call) {
    return keeping(call, 1);
  }

  private static Aggregation keeping(Signature call, int side) {
    DataType type = call.expect(1).type(0);
    return new Aggregation(
        call.returns(type),
        type,
        site ->
            new Fold(
                null,
                (kept, next) -> Integer.signum(Values.compare(next, kept)) == side ? next : kept));
  }
}
