package dev.skep.compiler.statistics;

import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.scan.Formats;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.Volume;
import dev.skep.exec.type.DataType;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.ValueText;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.Storage;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.plan.Scan;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The files that one statement reads. Each folder is listed once, so all scans of it agree. */
public final class TableFiles {
  private final Catalog catalog;
  private final Settings settings;
  private final Map<String, List<FileEntry>> byLocation = new HashMap<>();
  private final Map<TableName, List<PartitionFiles>> wholeTables = new HashMap<>();
  private final IdentityHashMap<List<Partition>, List<PartitionFiles>> prunedTables =
      new IdentityHashMap<>();

  public TableFiles(Catalog catalog, Settings settings) {
    this.catalog = catalog;
    this.settings = settings;
  }

  /** The partitions that a scan reads; one entry for a table that is not partitioned. */
  public List<PartitionFiles> of(Scan scan) {
    Table table = scan.table();
    if (scan.partitions() != null) {
      return prunedTables.computeIfAbsent(scan.partitions(), chosen -> list(table, chosen));
    }
    return wholeTables.computeIfAbsent(
        table.name(),
        name ->
            table.isPartitioned()
                ? list(table, catalog.partitions(table, values -> true))
                : List.of(list(table, table.storage(), List.of())));
  }

  /** The partitions whose boxed values pass the test. No folder is listed. */
  public List<Partition> partitions(Table table, Predicate<List<@Nullable Object>> test) {
    ZoneId zone = settings.get(CoreSettings.TIME_ZONE);
    return catalog.partitions(table, values -> test.test(box(table, values, zone)));
  }

  Settings settings() {
    return settings;
  }

  private List<PartitionFiles> list(Table table, List<Partition> partitions) {
    ZoneId zone = settings.get(CoreSettings.TIME_ZONE);
    return partitions.stream()
        .map(each -> list(table, each.storage(), box(table, each.values(), zone)))
        .toList();
  }

  private PartitionFiles list(Table table, Storage storage, List<@Nullable Object> values) {
    List<FileEntry> files =
        byLocation.computeIfAbsent(
            storage.location(), location -> Volume.of(location, settings).dataFiles(location));
    StorageFormat format =
        Formats.ofPartition(table.effectiveFormat(table.storage()), table.effectiveFormat(storage));
    return new PartitionFiles(format, storage.schema(), values, files);
  }

  private static List<@Nullable Object> box(Table table, List<String> values, ZoneId zone) {
    List<@Nullable Object> boxed = new ArrayList<>(values.size());
    for (int i = 0; i < values.size(); i++) {
      String text = values.get(i);
      DataType type = table.partitionColumns().get(i).type();
      // As in Hive, a text column shows the default partition by its name.
      boxed.add(
          text.equals(Partition.NULL_VALUE) && !type.isCharacter()
              ? null
              : ValueText.parse(Text.of(text), type, zone));
    }
    return boxed;
  }
}
