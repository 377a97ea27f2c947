package dev.skep.compiler.statistics;

import dev.skep.exec.type.DataType;
import dev.skep.exec.type.PrimitiveType;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * The values of one column.
 *
 * @param distinct how many different values are left, without NULL
 * @param domain how many they were drawn from, before filters on other columns thinned them out
 * @param nulls the share of the rows that hold NULL
 * @param width bytes per value in memory
 */
public record ColumnEstimate(
    double distinct, double domain, Range range, double nulls, double width, Origin origin) {
  private static final double DEFAULT_TEXT_BYTES = 16;
  private static final double DEFAULT_NESTED_BYTES = 128;

  /**
   * The table or grouping that columns come from. Together they have no more values than it rows.
   */
  public static final class Origin {
    private final double rows;

    Origin(double rows) {
      this.rows = rows;
    }

    double rows() {
      return rows;
    }
  }

  /** A column of which only the number of values can be guessed. */
  static ColumnEstimate opaque(double distinct, DataType type, Origin origin) {
    double count = Math.max(1, type == PrimitiveType.BOOLEAN ? Math.min(2, distinct) : distinct);
    return new ColumnEstimate(count, count, Range.UNKNOWN, 0, width(type, -1), origin);
  }

  static ColumnEstimate ofValues(Stream<?> values, DataType type, Origin origin) {
    List<?> distinct = values.filter(Objects::nonNull).distinct().toList();
    Range range =
        distinct.stream()
            .map(value -> Range.between(value, value))
            .reduce(Range::span)
            .orElse(Range.UNKNOWN);
    double count = Math.max(1, distinct.size());
    return new ColumnEstimate(count, count, range, 0, width(type, -1), origin);
  }

  /** The width of a type's values, given the mean length of their text or a negative number. */
  static double width(DataType type, double averageBytes) {
    return switch (type.layout()) {
      case LONG, DOUBLE -> 8;
      case WIDE -> 16;
      case BYTES -> 8 + (averageBytes < 0 ? DEFAULT_TEXT_BYTES : averageBytes);
      case OBJECT -> DEFAULT_NESTED_BYTES;
    };
  }

  /** This column once only a random share of its {@code rows} rows is left. */
  ColumnEstimate thinned(double rows, double share) {
    if (share >= 1) {
      return this;
    }
    double survival = 1 - Math.pow(1 - share, Math.max(1, rows / distinct));
    return withDistinct(distinct * survival);
  }

  boolean looksUnique() {
    return domain > 0.9 * origin.rows();
  }

  /**
   * Whether there is exactly one row for each whole number in the range, which is hardly chance.
   */
  boolean numbersItsRows() {
    return range.length() + 1 == origin.rows();
  }

  ColumnEstimate withDistinct(double count) {
    return new ColumnEstimate(Math.max(1, count), domain, range, nulls, width, origin);
  }

  ColumnEstimate withOrigin(Origin other) {
    return new ColumnEstimate(distinct, domain, range, nulls, width, other);
  }

  /** This column once a condition on it has kept a share of its values, and no NULL. */
  ColumnEstimate restricted(double share, Range to) {
    return new ColumnEstimate(
        Math.max(1, distinct * share), Math.max(1, domain * share), to, 0, width, origin);
  }

  /** The values that this or another restriction of a column keeps. */
  ColumnEstimate or(ColumnEstimate other, ColumnEstimate whole) {
    return whole.restricted(
        Math.min(1, (domain + other.domain) / whole.domain), range.span(other.range));
  }

  /** This column's rows followed by another's. They are taken to draw on the same values. */
  ColumnEstimate unitedWith(ColumnEstimate other) {
    boolean constant = other.domain == 1;
    double unitedDomain = constant ? domain + 1 : Math.max(domain, other.domain);
    return new ColumnEstimate(
        Math.min(unitedDomain, distinct + other.distinct),
        unitedDomain,
        range.span(other.range),
        (nulls + other.nulls) / 2,
        Math.max(width, other.width),
        origin);
  }
}
