package dev.skep.exec.format.columnar;

import dev.skep.exec.type.DataType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Text;
import java.math.BigDecimal;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A step that one of Hive's readers takes before it casts a stored value to the declared type.
 *
 * @param step gives a value of {@code type}, or null if the value is to be NULL
 */
public record IntermediateCast(DataType type, Function<Object, @Nullable Object> step) {
  /** A decimal is spelt without its trailing zeros. */
  public static final IntermediateCast SPELT_DECIMAL =
      new IntermediateCast(
          PrimitiveType.STRING,
          value -> Text.of(((BigDecimal) value).stripTrailingZeros().toPlainString()));
}
