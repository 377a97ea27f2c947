package dev.skep.semantic.plan;

import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one reference to a table reads. The table's layout turns it into files, the same ones for as
 * long as the statement holds its locks.
 *
 * @param properties those written after the table's name, which hold for this reference alone
 * @param partitions null for all, and for a table that has none
 * @param filter the layout may leave out files in which no row passes it
 */
public record TableHandle(
    Table table,
    Map<String, String> properties,
    @Nullable List<Partition> partitions,
    ScanFilter filter) {
  public TableHandle(
      Table table, Map<String, String> properties, @Nullable List<Partition> partitions) {
    this(table, properties, partitions, ScanFilter.EVERY_ROW);
  }

  public TableHandle withPartitions(List<Partition> chosen) {
    return new TableHandle(table, properties, chosen, filter);
  }

  public TableHandle withFilter(ScanFilter wanted) {
    return new TableHandle(table, properties, partitions, wanted);
  }

  /** The table as this reference sees it. */
  public Table withOwnProperties() {
    Map<String, String> merged = new HashMap<>(table.properties());
    merged.putAll(properties);
    return table.withProperties(merged);
  }
}
