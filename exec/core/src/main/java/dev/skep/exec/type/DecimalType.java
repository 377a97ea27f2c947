package dev.skep.exec.type;

import dev.skep.exec.error.ErrorCode;

/** An exact number of {@code precision} digits, {@code scale} of them after the point. */
public record DecimalType(int precision, int scale) implements DataType {
  public static final int MAX_PRECISION = 38;
  public static final int MAX_LONG_PRECISION = 18;

  public DecimalType {
    if (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision) {
      throw ErrorCode.INVALID_TYPE.raise(
          "decimal("
              + precision
              + ","
              + scale
              + ") needs a precision from 1 to 38 and a scale no larger");
    }
  }

  @Override
  public Layout layout() {
    return precision <= MAX_LONG_PRECISION ? Layout.LONG : Layout.WIDE;
  }

  @Override
  public String toString() {
    return "decimal(" + precision + "," + scale + ")";
  }
}
