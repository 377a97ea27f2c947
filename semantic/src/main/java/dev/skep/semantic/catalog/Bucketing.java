package dev.skep.semantic.catalog;

import java.util.List;

/**
 * CLUSTERED BY (columns) SORTED BY (order) INTO count BUCKETS. Files that others wrote may not keep
 * this promise, so a reader must not depend on it.
 */
public record Bucketing(int count, List<String> columns, List<Order> order) {
  /** Ascending order puts NULL first, and descending order last. */
  public record Order(String column, boolean ascending) {}
}
