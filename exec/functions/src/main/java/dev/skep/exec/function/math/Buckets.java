package dev.skep.exec.function.math;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.function.declare.Scalar;
import dev.skep.exec.value.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Equal-width buckets. */
public final class Buckets {
  private Buckets() {}

  @Scalar(
      name = "width_bucket",
      doc = "Which of d equal buckets from b to c holds a, from 1; 0 or d + 1 outside them.",
      example = "width_bucket(35, 0, 100, 10) = 4")
  public static int bucket(BigDecimal a, BigDecimal from, BigDecimal to, int count) {
    int direction = to.compareTo(from);
    int outside = outside(direction, a.compareTo(from), a.compareTo(to), count);
    return outside >= 0
        ? outside
        : a.subtract(from)
                .multiply(BigDecimal.valueOf(count))
                .divide(to.subtract(from), 0, RoundingMode.FLOOR)
                .intValue()
            + 1;
  }

  public static int bucket(double a, double from, double to, int count) {
    int outside =
        outside(
            Values.compareDoubles(to, from),
            Values.compareDoubles(a, from),
            Values.compareDoubles(a, to),
            count);
    return outside >= 0 ? outside : (int) Math.floor(count * (a - from) / (to - from)) + 1;
  }

  /** The bucket before the first or after the last, or -1 for a value in range. */
  private static int outside(int direction, int againstFrom, int againstTo, int count) {
    if (count < 1 || direction == 0) {
      throw ErrorCode.INVALID_VALUE.raise("width_bucket needs bounds that differ, and a bucket");
    }
    return againstFrom * direction < 0 ? 0 : againstTo * direction >= 0 ? count + 1 : -1;
  }
}
