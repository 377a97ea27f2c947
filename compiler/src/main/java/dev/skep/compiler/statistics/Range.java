package dev.skep.compiler.statistics;

import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.Layout;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** The least and greatest value of a column, as numbers; dates count days. NaN where unknown. */
public record Range(double low, double high) {
  static final Range UNKNOWN = new Range(Double.NaN, Double.NaN);
  private static final double SECONDS_PER_DAY = 86_400;

  static Range between(@Nullable Object low, @Nullable Object high) {
    return new Range(position(low), position(high));
  }

  /** Where a boxed value lies on the line of numbers, or NaN. */
  static double position(@Nullable Object value) {
    if (value instanceof Number number) {
      return number.doubleValue();
    } else if (value instanceof LocalDate date) {
      return (double) date.toEpochDay();
    } else if (value instanceof LocalDateTime timestamp) {
      return timestamp.toEpochSecond(ZoneOffset.UTC) / SECONDS_PER_DAY;
    } else if (value instanceof Boolean flag) {
      return flag ? 1 : 0;
    }
    return Double.NaN;
  }

  /** The gap between neighbouring values of a type; zero if there is none to speak of. */
  static double step(DataType type) {
    if (type instanceof DecimalType decimal) {
      return Math.pow(10, -decimal.scale());
    }
    return type.layout() == Layout.LONG ? 1 : 0;
  }

  boolean isKnown() {
    return Double.isFinite(length());
  }

  double length() {
    return high - low;
  }

  /** How many values of a type fit in. */
  double valuesOf(DataType type) {
    return isKnown() && step(type) > 0 ? length() / step(type) + 1 : Double.POSITIVE_INFINITY;
  }

  Range span(Range other) {
    return new Range(Math.min(low, other.low), Math.max(high, other.high));
  }

  /** Whether both cover much the same stretch, as a key and a reference to it usually do. */
  boolean resembles(Range other) {
    double overlap = Math.min(high, other.high) - Math.max(low, other.low);
    return overlap >= span(other).length() / 2;
  }
}
