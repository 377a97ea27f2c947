package dev.skep.exec.value;

import dev.skep.exec.type.DecimalType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Fits numbers to decimal types. */
public final class Decimals {
  private Decimals() {}

  /** The value rounded half up to the type's scale, or null if it then has too many digits. */
  public static @Nullable BigDecimal fit(BigDecimal value, DecimalType type) {
    BigDecimal scaled = value.setScale(type.scale(), RoundingMode.HALF_UP);
    return scaled.precision() <= type.precision() ? scaled : null;
  }

  /** The type with this many digits before and after the point; the latter give way at 38. */
  public static DecimalType typeOf(int integerDigits, int scale) {
    int whole = Math.min(integerDigits, DecimalType.MAX_PRECISION);
    int kept = Math.min(scale, DecimalType.MAX_PRECISION - whole);
    return new DecimalType(Math.max(1, whole + kept), kept);
  }

  public static int integerDigits(DecimalType type) {
    return type.precision() - type.scale();
  }
}
