package dev.skep.exec.operator;

import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Values;
import dev.skep.exec.vector.DoubleVector;
import dev.skep.exec.vector.LongVector;
import dev.skep.exec.vector.Vector;
import dev.skep.exec.vector.WideVector;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Objects;

/**
 * The arithmetic of RANGE frames. An offset counts units of a number, days of a date or seconds.
 */
final class KeyDistance {
  private KeyDistance() {}

  static boolean isMeasurable(DataType type) {
    return type.isNumeric()
        || type == PrimitiveType.DATE
        || type == PrimitiveType.TIMESTAMP
        || type == PrimitiveType.TIMESTAMP_LOCAL_ZONE;
  }

  /** Compares a key with the key of {@code origin} plus {@code offset}. Neither is NULL. */
  static int compare(Vector keys, int row, Vector origin, int originRow, long offset) {
    if (keys instanceof DoubleVector doubles) {
      double key = doubles.values[row];
      double base = ((DoubleVector) origin).values[originRow];
      return Double.isFinite(key) && Double.isFinite(base)
          ? Values.compareDoubles(key - base, (double) offset)
          : Values.compareDoubles(key, base);
    } else if (keys.type instanceof DecimalType) {
      BigDecimal base = (BigDecimal) Objects.requireNonNull(origin.get(originRow));
      BigDecimal distance = ((BigDecimal) Objects.requireNonNull(keys.get(row))).subtract(base);
      // Hive drops the fraction of the distance.
      return distance.setScale(0, RoundingMode.DOWN).compareTo(BigDecimal.valueOf(offset));
    } else if (keys instanceof WideVector times) {
      // Hive drops the fractions of both seconds.
      return compareWithSum(times.high[row], ((WideVector) origin).high[originRow], offset);
    }
    return compareWithSum(
        ((LongVector) keys).values[row], ((LongVector) origin).values[originRow], offset);
  }

  private static int compareWithSum(long value, long base, long offset) {
    long sum = base + offset;
    boolean overflowed = ((base ^ sum) & (offset ^ sum)) < 0;
    return overflowed ? -Long.signum(offset) : Long.compare(value, sum);
  }
}
