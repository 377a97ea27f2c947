package dev.skep.semantic.catalog;

import java.util.Locale;

/**
 * One item of PARTITIONED BY SPEC: a function of a column, whose values divide the table's files.
 *
 * @param parameter the number of buckets or the width to truncate to; otherwise 0
 */
public record PartitionTransform(String column, Kind kind, int parameter) {
  /** Iceberg's transforms. */
  public enum Kind {
    IDENTITY,
    YEAR,
    MONTH,
    DAY,
    HOUR,
    BUCKET,
    TRUNCATE
  }

  public static PartitionTransform identity(String column) {
    return new PartitionTransform(column, Kind.IDENTITY, 0);
  }

  public PartitionTransform of(String otherColumn) {
    return new PartitionTransform(otherColumn, kind, parameter);
  }

  /** As Iceberg's metadata spells the function, such as {@code bucket[16]}. */
  public String function() {
    return kind.name().toLowerCase(Locale.ROOT) + (parameter == 0 ? "" : "[" + parameter + "]");
  }

  /** The reverse of {@link #function}. */
  public static PartitionTransform parse(String function, String column) {
    String[] parts = function.toUpperCase(Locale.ROOT).split("[\\[\\]]");
    return new PartitionTransform(
        column, Kind.valueOf(parts[0]), parts.length > 1 ? Integer.parseInt(parts[1]) : 0);
  }
}
