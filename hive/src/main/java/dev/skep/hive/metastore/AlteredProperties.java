package dev.skep.hive.metastore;

import dev.skep.semantic.catalog.Estimates;
import dev.skep.semantic.catalog.Storage;
import dev.skep.semantic.catalog.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;

/** What altering a table or partition does to the properties that other engines rely on. */
final class AlteredProperties {
  /** Properties of a table that change which rows its files give, or state how many. */
  private static final List<String> ROW_COUNT_KEYS =
      List.of("numRows", "skip.header.line.count", "skip.footer.line.count");

  private AlteredProperties() {}

  /**
   * @param moved whether the files have gone along to the new location
   */
  static Map<String, String> of(
      Map<String, String> before,
      StorageDescriptor stored,
      Map<String, String> wanted,
      Storage storage,
      boolean moved) {
    Storage old = FromThrift.files(stored);
    Map<String, String> properties;
    if (!moved
        && !old.location().equals(storage.location())
        && counts(before).equals(counts(wanted))) {
      properties = Estimates.removeFrom(wanted);
    } else if (!old.format().equals(storage.format()) || !counts(before).equals(counts(wanted))) {
      properties = Estimates.distrusted(wanted);
    } else {
      properties = new HashMap<>(wanted);
    }
    // Without it, the Metastore puts in the time of its own clock.
    properties.remove(Table.LAST_CHANGE);
    return properties;
  }

  private static List<String> counts(Map<String, String> properties) {
    return ROW_COUNT_KEYS.stream().map(key -> properties.getOrDefault(key, "")).toList();
  }
}
