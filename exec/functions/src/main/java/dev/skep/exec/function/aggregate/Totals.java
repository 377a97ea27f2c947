package dev.skep.exec.function.aggregate;

import static dev.skep.exec.type.PrimitiveType.BIGINT;
import static dev.skep.exec.type.PrimitiveType.DOUBLE;

import dev.skep.exec.function.Accumulator;
import dev.skep.exec.function.Combiner;
import dev.skep.exec.function.declare.Aggregating;
import dev.skep.exec.function.declare.Aggregation;
import dev.skep.exec.function.declare.Signature;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.StructType;
import dev.skep.exec.value.Decimals;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** count, sum and avg. */
public final class Totals {
  private static final int EXTRA_SUM_DIGITS = 10;
  private static final int EXTRA_AVERAGE_SCALE = 4;

  private Totals() {}

  @Aggregating(
      name = "count",
      doc = "The number of rows in which no argument is NULL.",
      example = "count(x) = 4",
      combiner = Combiner.COUNT)
  public static Aggregation count(Signature call) {
    return new Aggregation(call.returns(BIGINT), BIGINT, site -> new Count());
  }

  @Aggregating(
      name = "sum",
      doc = "The sum, as a bigint, a double or a decimal with ten more digits.",
      example = "sum(x) = 10",
      combiner = Combiner.SUM)
  public static Aggregation sum(Signature call) {
    return summing(call, false);
  }

  @Aggregating(
      name = "$sum0",
      doc = "The sum, or 0 if there is no value.",
      example = "`$sum0`(x + NULL) = 0",
      combiner = Combiner.SUM_OR_ZERO)
  public static Aggregation sumOrZero(Signature call) {
    return summing(call, true);
  }

  @Aggregating(
      name = "avg",
      doc = "The mean, as a double or a decimal with four more digits after the point.",
      example = "avg(x) = 2.5",
      combiner = Combiner.MEAN)
  public static Aggregation average(Signature call) {
    if (call.expect(1).type(0) instanceof DecimalType decimal) {
      DataType result =
          Decimals.typeOf(Decimals.integerDigits(decimal), decimal.scale() + EXTRA_AVERAGE_SCALE);
      return new Aggregation(
          call.returns(result), DecimalSum.PARTIAL, site -> new DecimalSum.Mean(site, decimal));
    }
    return new Aggregation(
        call.takes(0, DOUBLE).returns(DOUBLE), DoubleMean.PARTIAL, site -> new DoubleMean());
  }

  private static Aggregation summing(Signature call, boolean zeroIfEmpty) {
    if (call.expect(1).type(0) instanceof DecimalType decimal) {
      int precision = Math.min(DecimalType.MAX_PRECISION, decimal.precision() + EXTRA_SUM_DIGITS);
      return new Aggregation(
          call.returns(new DecimalType(precision, decimal.scale())),
          DecimalSum.PARTIAL,
          site -> new DecimalSum(site, decimal, zeroIfEmpty));
    }
    if (call.type(0).isIntegral()) {
      return new Aggregation(
          call.takes(0, BIGINT).returns(BIGINT),
          BIGINT,
          site -> new Fold(zeroIfEmpty ? 0L : null, (a, b) -> (Long) a + (Long) b));
    }
    return new Aggregation(
        call.takes(0, DOUBLE).returns(DOUBLE),
        DOUBLE,
        site -> new Fold(zeroIfEmpty ? 0.0 : null, (a, b) -> (Double) a + (Double) b));
  }

  private static final class Count implements Accumulator {
    private long count;

    @Override
    public void add(@Nullable Object[] arguments) {
      for (Object argument : arguments) {
        if (argument == null) {
          return;
        }
      }
      count++;
    }

    @Override
    public void merge(@Nullable Object partial) {
      count += partial == null ? 0 : (Long) partial;
    }

    @Override
    public Object partial() {
      return count;
    }

    @Override
    public Object result() {
      return count;
    }
  }

  private static final class DoubleMean implements Accumulator {
    static final DataType PARTIAL =
        new StructType(List.of(new Field("count", BIGINT), new Field("sum", DOUBLE)));

    private long count;
    private double sum;

    @Override
    public void add(@Nullable Object[] arguments) {
      if (arguments[0] instanceof Double value) {
        count++;
        sum += value;
      }
    }

    @Override
    public void merge(@Nullable Object partial) {
      if (partial instanceof List<?> fields) {
        count += (Long) fields.get(0);
        sum += (Double) fields.get(1);
      }
    }

    @Override
    public Object partial() {
      return List.<Object>of(count, sum);
    }

    @Override
    public @Nullable Object result() {
      return count == 0 ? null : sum / (double) count;
    }
  }
}
