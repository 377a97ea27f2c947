package dev.skep.exec.format.columnar;

import dev.skep.exec.error.Warnings;
import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.ScalarInvoker;
import dev.skep.exec.function.cast.Conversions;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.PrimitiveType;
import java.math.BigDecimal;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Casts a stored value to its column's declared type. Where a cast would wrap, this gives NULL. */
final class ValueConversion {
  private final Field declared;
  private final IntermediateCast intermediate;
  private final Warnings warnings;
  private final ScalarInvoker cast;

  ValueConversion(
      DataType stored, IntermediateCast intermediate, Field declared, TaskContext context) {
    if (declared.type().isNested() || !Conversions.canCast(intermediate.type(), declared.type())) {
      throw BadFileException.mismatch(declared.name(), stored, declared.type());
    }
    this.declared = declared;
    this.intermediate = intermediate;
    this.warnings = context.warnings();
    this.cast =
        new ScalarInvoker(
            new CallSite(
                Conversions.cast(intermediate.type(), declared.type()),
                Map.of(),
                context.settings(),
                warnings,
                context.taskIndex()));
  }

  @Nullable Object apply(Object stored) {
    Object value = intermediate.step().apply(stored);
    if (value == null
        || (value instanceof Number number && declared.type().isIntegral() && !fits(number))) {
      warnings.add(
          "stored values that do not fit their column's type became NULL",
          () -> stored + " in " + declared);
      return null;
    }
    return cast.invoke(value);
  }

  private boolean fits(Number number) {
    int size = ((PrimitiveType) declared.type()).ordinal() - PrimitiveType.TINYINT.ordinal();
    int bits = Byte.SIZE << size;
    if (number instanceof BigDecimal decimal) {
      return decimal.toBigInteger().bitLength() < bits;
    }
    long upperBits = number.longValue() >> (bits - 1);
    return Math.abs(number.doubleValue()) <= 0x1p63 && (upperBits == 0 || upperBits == -1);
  }
}
