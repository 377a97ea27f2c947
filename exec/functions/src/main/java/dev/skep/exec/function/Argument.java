package dev.skep.exec.function;

import dev.skep.exec.type.DataType;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What is known of an argument before any row is read.
 *
 * @param value the boxed value of a constant
 */
public record Argument(DataType type, boolean constant, @Nullable Object value)
    implements Serializable {
  public static Argument of(DataType type) {
    return new Argument(type, false, null);
  }

  public static Argument constant(DataType type, @Nullable Object value) {
    return new Argument(type, true, value);
  }
}
