package dev.skep.exec.format.columnar;

import dev.skep.exec.error.Warnings;
import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.ScalarInvoker;
import dev.skep.exec.function.cast.Conversions;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Text;
import java.math.BigDecimal;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Converts a stored value to its column's declared type. This is a cast, but for the ways in which
 * Hive's readers differ: a number that does not fit becomes NULL where a cast would wrap it, and a
 * decimal is spelt without its trailing zeros.
 */
final class ValueConversion {
  private final String column;
  private final DataType declared;
  private final Warnings warnings;
  private final ScalarInvoker cast;

  ValueConversion(String column, DataType stored, DataType declared, TaskContext context) {
    DataType source =
        stored instanceof DecimalType && declared.isCharacter() ? PrimitiveType.STRING : stored;
    if (declared.isNested() || !Conversions.canCast(source, declared)) {
      throw BadFileException.mismatch(column, stored, declared);
    }
    this.column = column;
    this.declared = declared;
    this.warnings = context.warnings();
    this.cast =
        new ScalarInvoker(
            new CallSite(
                Conversions.cast(source, declared),
                Map.of(),
                context.settings(),
                warnings,
                context.taskIndex()));
  }

  @Nullable Object apply(Object value) {
    if (value instanceof BigDecimal decimal && declared.isCharacter()) {
      return cast.invoke(Text.of(decimal.stripTrailingZeros().toPlainString()));
    } else if (value instanceof Number number && declared.isIntegral() && !fits(number)) {
      warnings.add(
          "stored numbers that do not fit their column became NULL",
          () -> number + " in " + column + " " + declared);
      return null;
    }
    return cast.invoke(value);
  }

  private boolean fits(Number number) {
    int bits =
        Byte.SIZE << (((PrimitiveType) declared).ordinal() - PrimitiveType.TINYINT.ordinal());
    if (number instanceof BigDecimal decimal) {
      return decimal.toBigInteger().bitLength() < bits;
    }
    long upperBits = number.longValue() >> (bits - 1);
    return Math.abs(number.doubleValue()) <= 0x1p63 && (upperBits == 0 || upperBits == -1);
  }
}
