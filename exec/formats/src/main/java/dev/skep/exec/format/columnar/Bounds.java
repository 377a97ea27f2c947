package dev.skep.exec.format.columnar;

import dev.skep.exec.format.ColumnRange;
import dev.skep.exec.value.Values;
import org.jspecify.annotations.Nullable;

/**
 * What is known of some values of a column.
 *
 * @param min no value is less; null if unknown. NaN lies outside both bounds.
 * @param values how many are not NULL, or -1 if unknown; likewise {@code nulls}
 */
public record Bounds(@Nullable Object min, @Nullable Object max, long values, long nulls) {
  public static final Bounds UNKNOWN = new Bounds(null, null, -1, -1);
  public static final Bounds EMPTY = allNull(0);

  public Bounds {
    if (isNaN(min) || isNaN(max)) {
      min = null;
      max = null;
    }
  }

  public static Bounds allNull(long rows) {
    return new Bounds(null, null, 0, rows);
  }

  /** What a file claims, or nothing if the claims contradict each other. */
  public static Bounds ofFile(@Nullable Object min, @Nullable Object max, long values, long nulls) {
    Bounds claimed = new Bounds(min, max, values, nulls);
    return claimed.isInverted() || (values == 0 && (min != null || max != null))
        ? UNKNOWN
        : claimed;
  }

  public boolean isInverted() {
    return min != null && max != null && Values.compare(min, max) > 0;
  }

  public boolean mayOverlap(ColumnRange range) {
    Object low = range.low();
    Object high = range.high();
    if (values == 0) {
      return false;
    } else if ((max instanceof Double || max instanceof Float) && (high == null || isNaN(high))) {
      return true; // NaN, the greatest of values, may be here and is wanted.
    }
    return (high == null || min == null || Values.compare(min, high) <= 0)
        && (low == null || max == null || Values.compare(max, low) >= 0);
  }

  /** Whether a range covers all these values, so that finer statistics would rule none out. */
  boolean within(ColumnRange range) {
    return min != null
        && max != null
        && Values.compare(range.low(), min) <= 0
        && (range.high() == null || Values.compare(max, range.high()) <= 0);
  }

  public Bounds union(Bounds other) {
    long allNulls = nulls < 0 || other.nulls < 0 ? -1 : nulls + other.nulls;
    long allValues = values < 0 || other.values < 0 ? -1 : values + other.values;
    if (values == 0 || other.values == 0) {
      Bounds filled = values == 0 ? other : this;
      return new Bounds(filled.min, filled.max, allValues, allNulls);
    } else if (min == null || max == null || other.min == null || other.max == null) {
      return new Bounds(null, null, allValues, allNulls);
    }
    return new Bounds(
        Values.compare(min, other.min) <= 0 ? min : other.min,
        Values.compare(max, other.max) >= 0 ? max : other.max,
        allValues,
        allNulls);
  }

  private static boolean isNaN(@Nullable Object value) {
    return value instanceof Number number && Double.isNaN(number.doubleValue());
  }
}
