package dev.skep.exec.value;

import dev.skep.exec.type.DataType;
import java.math.BigDecimal;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** Partition values as they stand in the catalog and in directory names. */
public final class PartitionValues {
  private PartitionValues() {}

  /** What casting a boxed value to a string gives, or the empty string for NULL. */
  public static String print(@Nullable Object value, DataType type, ZoneId zone) {
    if (value instanceof BigDecimal decimal) {
      return decimal.stripTrailingZeros().toPlainString();
    }
    return value == null ? "" : ValueText.print(value, type, zone);
  }
}
