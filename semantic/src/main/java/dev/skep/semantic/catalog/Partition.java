package dev.skep.semantic.catalog;

import java.util.List;
import java.util.Map;

/**
 * One partition of a table.
 *
 * @param values as text, one per partition column; {@link #NULL_VALUE} stands for NULL
 */
public record Partition(List<String> values, Storage storage, Map<String, String> properties) {
  public static final String NULL_VALUE = "__HIVE_DEFAULT_PARTITION__";

  public Partition withStorage(Storage changed) {
    return new Partition(values, changed, properties);
  }

  /** What getting more files does to a partition. As in Hive, it keeps its columns. */
  public Partition inFormatOf(Table table) {
    return withStorage(
        table.storage().withLocation(storage.location()).withColumns(storage.columns()));
  }

  /** Once all its files are new, the table's columns are the ones that describe them. */
  public Partition overwrittenIn(Table table) {
    return withStorage(table.storage().withLocation(storage.location()));
  }

  public Partition withProperties(Map<String, String> changed) {
    return new Partition(values, storage, changed);
  }
}
