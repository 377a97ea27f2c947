package dev.skep.exec.function.aggregate;

import dev.skep.exec.function.Accumulator;
import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.declare.DecimalResult;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.type.StructType;
import dev.skep.exec.value.Text;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An exact sum, which is fitted to the result type only at the end. */
class DecimalSum implements Accumulator {
  /** The sum travels as the bytes of its unscaled value, since it may exceed 38 digits. */
  static final DataType PARTIAL =
      new StructType(
          List.of(
              new Field("count", PrimitiveType.BIGINT), new Field("sum", PrimitiveType.BINARY)));

  final DecimalResult result;
  private final boolean zeroIfEmpty;
  long count;
  BigDecimal sum;

  DecimalSum(CallSite site, DecimalType input, boolean zeroIfEmpty) {
    this.result = new DecimalResult(site);
    this.zeroIfEmpty = zeroIfEmpty;
    this.sum = BigDecimal.valueOf(0, input.scale());
  }

  @Override
  public void add(@Nullable Object[] arguments) {
    if (arguments[0] instanceof BigDecimal value) {
      count++;
      sum = sum.add(value);
    }
  }

  @Override
  public void merge(@Nullable Object partial) {
    if (partial instanceof List<?> fields) {
      count += (Long) fields.get(0);
      sum =
          sum.add(
              new BigDecimal(new BigInteger(((Text) fields.get(1)).toByteArray()), sum.scale()));
    }
  }

  @Override
  public Object partial() {
    return List.<Object>of(count, Text.of(sum.unscaledValue().toByteArray()));
  }

  @Override
  public @Nullable Object result() {
    return count == 0 && !zeroIfEmpty ? null : result.fit(sum);
  }

  @Override
  public long sizeInBytes() {
    return 128;
  }

  /** The sum divided by the count. */
  static final class Mean extends DecimalSum {
    Mean(CallSite site, DecimalType input) {
      super(site, input, false);
    }

    @Override
    public @Nullable Object result() {
      return count == 0
          ? null
          : result.fit(sum.divide(BigDecimal.valueOf(count), result.scale(), RoundingMode.HALF_UP));
    }
  }
}
