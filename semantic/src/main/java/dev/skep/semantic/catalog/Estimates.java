package dev.skep.semantic.catalog;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * What was counted when a table or partition was last written or analyzed, kept under Hive's
 * property names. Others may have changed the files since: these guide plans and answer no query.
 */
public record Estimates(long files, long rows, long bytes) {
  public static final Estimates EMPTY = new Estimates(0, 0, 0);

  private static final String FILES = "numFiles";
  private static final String ROWS = "numRows";
  private static final String BYTES = "totalSize";

  /** The estimates in the properties of a partition, or of a table that has no partitions. */
  public static Optional<Estimates> in(Map<String, String> properties) {
    Estimates found =
        new Estimates(count(properties, FILES), count(properties, ROWS), count(properties, BYTES));
    return found.files < 0 || found.rows < 0 || found.bytes < 0
        ? Optional.empty()
        : Optional.of(found);
  }

  /** The properties without any engine's counts of the files. */
  public static Map<String, String> removeFrom(Map<String, String> properties) {
    Map<String, String> rest = distrusted(properties);
    rest.keySet().removeAll(Set.of(FILES, ROWS, BYTES, "rawDataSize", "numFilesErasureCoded"));
    return rest;
  }

  /**
   * The properties without what other engines take to be exact: the mark that lets Hive answer a
   * query from the counts, and the statistics by which Spark chooses to broadcast a table.
   */
  public static Map<String, String> distrusted(Map<String, String> properties) {
    Map<String, String> rest = new TreeMap<>(properties);
    rest.keySet()
        .removeIf(
            key -> key.equals("COLUMN_STATS_ACCURATE") || key.startsWith("spark.sql.statistics."));
    return rest;
  }

  public Map<String, String> storeIn(Map<String, String> properties) {
    Map<String, String> changed = removeFrom(properties);
    changed.putAll(Map.of(FILES, "" + files, ROWS, "" + rows, BYTES, "" + bytes));
    return changed;
  }

  public Estimates plus(Estimates more) {
    return new Estimates(files + more.files, rows + more.rows, bytes + more.bytes);
  }

  private static long count(Map<String, String> properties, String key) {
    try {
      return Long.parseLong(properties.getOrDefault(key, "-1"));
    } catch (NumberFormatException e) {
      return -1;
    }
  }
}
