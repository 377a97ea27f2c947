package dev.skep.exec.function.aggregate;

import static dev.skep.exec.type.PrimitiveType.BOOLEAN;
import static dev.skep.exec.type.PrimitiveType.DOUBLE;

import dev.skep.exec.function.declare.Aggregating;
import dev.skep.exec.function.declare.Aggregation;
import dev.skep.exec.function.declare.Signature;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.StructType;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/** Percentiles and histograms. The fraction may be an array, which gives an array. */
public final class Percentiles {
  private static final DataType DOUBLES = new ArrayType(DOUBLE);
  private static final int DEFAULT_BINS = 10_000;

  private Percentiles() {}

  @Aggregating(
      name = {"percentile_cont", "percentile"},
      doc =
          "The value at fraction b of the sorted values, interpolated. Also written percentile_cont(b) WITHIN GROUP (ORDER BY a).",
      example = "percentile(x, array(0, 0.5, 0.75)) = [1.0,2.0,2.75]")
  public static Aggregation continuous(Signature call) {
    return exact(call, ValueCounts.Sorted::interpolated);
  }

  @Aggregating(
      name = "percentile_disc",
      doc =
          "The value at fraction b of the sorted values, or the next one if that lies between two.",
      example = "percentile_disc(x, 0.75) = 5.0")
  public static Aggregation discrete(Signature call) {
    return exact(call, ValueCounts.Sorted::reaching);
  }

  @Aggregating(
      name = "percentile_approx",
      doc = "Estimates the value at fraction b from a histogram of c, or 10,000, bins.",
      example = "percentile_approx(x, 0.5) = 1.5")
  public static Aggregation approximate(Signature call) {
    int bins = call.expect(2, 3).count() == 3 ? bins(call, 2) : DEFAULT_BINS;
    Signature typed = typed(call);
    Object fractions = fractions(typed);
    return new Aggregation(
        typed,
        DOUBLES,
        site -> new Histogram(bins, histogram -> at(fractions, histogram::quantile)));
  }

  @Aggregating(
      name = "histogram_numeric",
      doc = "A histogram of b uneven bins, each with its centre x and its height y.",
      example =
          "histogram_numeric(x, 3) = [{\"x\":1.0,\"y\":1.0},{\"x\":2.0,\"y\":2.0},{\"x\":5.0,\"y\":1.0}]")
  public static Aggregation histogram(Signature call) {
    int bins = bins(call.expect(2), 1);
    DataType bin = new StructType(List.of(new Field("x", DOUBLE), new Field("y", DOUBLE)));
    return new Aggregation(
        call.takes(0, DOUBLE).returns(new ArrayType(bin)),
        DOUBLES,
        site -> new Histogram(bins, Histogram::bins));
  }

  private interface Picker {
    double pick(ValueCounts.Sorted values, double fraction);
  }

  /** A true third argument sorts in descending order. */
  private static Aggregation exact(Signature call, Picker picker) {
    boolean descending = call.expect(2, 3).count() == 3 && (Boolean) call.constant(2, BOOLEAN);
    Signature typed = typed(call);
    Object fractions = fractions(typed);
    return new Aggregation(
        typed,
        DOUBLES,
        site ->
            new ValueCounts(
                descending, sorted -> at(fractions, fraction -> picker.pick(sorted, fraction))));
  }

  private static Signature typed(Signature call) {
    return call.takes(0, DOUBLE).returns(call.type(1).isNested() ? DOUBLES : DOUBLE);
  }

  private static Object fractions(Signature call) {
    Object fractions = call.constant(1, call.resultType());
    for (Object fraction : fractions instanceof List<?> several ? several : List.of(fractions)) {
      if (!(fraction instanceof Double share && share >= 0 && share <= 1)) {
        throw call.refuse(1, "from 0 to 1");
      }
    }
    return fractions;
  }

  private static Object at(Object fractions, DoubleUnaryOperator percentile) {
    if (fractions instanceof List<?> several) {
      return several.stream().map(fraction -> at(fraction, percentile)).toList();
    }
    return percentile.applyAsDouble((Double) fractions);
  }

  private static int bins(Signature call, int argument) {
    if (call.constantInt(argument) < 2) {
      throw call.refuse(argument, "at least 2");
    }
    return call.constantInt(argument);
  }
}
