package dev.skep.tables.directory;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.value.PartitionValues;
import dev.skep.semantic.analyzer.TableData;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.PartitionNames;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableColumn;
import dev.skep.semantic.ddl.clause.PartitionFilter;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the directories below a table that are named like its partitions. */
record PartitionDirectories(Table table, Settings settings, Warnings warnings) {
  /** Compares them with the catalog's partitions, among those that pass the test. */
  TableData.Drift compare(Catalog catalog, Predicate<List<String>> test) {
    Map<List<String>, Partition> found = find();
    found.keySet().removeIf(test.negate());
    List<List<String>> missing = new ArrayList<>();
    Set<String> registered = new HashSet<>();
    for (Partition partition : catalog.partitions(table, test)) {
      String location = partition.storage().location();
      found.remove(partition.values());
      registered.add(location);
      if (!Volume.of(location, settings).exists(location)) {
        missing.add(partition.values());
      }
    }
    found.values().removeIf(partition -> registered.contains(partition.storage().location()));
    return new TableData.Drift(List.copyOf(found.values()), missing);
  }

  /** Refuses to empty or move a partition that was put at its table's top, above the others. */
  static void checkHoldsNoOther(Catalog catalog, Table table, Partition partition) {
    String location = partition.storage().location();
    if (!Locations.isWithin(table.storage().location(), location)) {
      return;
    }
    for (Partition other :
        catalog.partitions(table, values -> !values.equals(partition.values()))) {
      if (Locations.isWithin(other.storage().location(), location)) {
        throw ErrorCode.INVALID_PATH.raise(
            location, "it also holds the partition " + PartitionNames.of(table, other.values()));
      }
    }
  }

  /** A new partition for each, by its values. Other visible directories yield a warning. */
  private Map<List<String>, Partition> find() {
    Map<List<String>, Partition> found = new LinkedHashMap<>();
    String location = table.storage().location();
    descend(Volume.of(location, settings), location, List.of(), found);
    return found;
  }

  private void descend(
      Volume volume, String directory, List<String> values, Map<List<String>, Partition> found) {
    if (values.size() == table.partitionColumns().size()) {
      Partition partition =
          new Partition(values, table.storage().withLocation(directory), Map.of());
      if (found.putIfAbsent(values, partition) != null) {
        warnings.add("a second directory for one partition was skipped", () -> directory);
      }
      return;
    }
    TableColumn column = table.partitionColumns().get(values.size());
    for (FileEntry entry : volume.list(directory)) {
      String value = entry.directory() ? value(entry.name(), column) : null;
      if (value != null) {
        descend(
            volume, entry.path(), Stream.concat(values.stream(), Stream.of(value)).toList(), found);
      } else if (!Locations.isHidden(entry.name())) {
        warnings.add("a path that names no partition was skipped", entry::path);
      }
    }
  }

  /** The value in "column=value", with numbers in their plain form; null if there is none. */
  private @Nullable String value(String name, TableColumn column) {
    int equals = name.indexOf('=');
    if (equals < 0
        || equals == name.length() - 1
        || !PartitionNames.unescape(name.substring(0, equals)).equalsIgnoreCase(column.name())) {
      return null;
    }
    String text = PartitionNames.unescape(name.substring(equals + 1));
    if (!column.type().isNumeric() || text.equals(Partition.NULL_VALUE)) {
      return text;
    }
    // As in Hive, a decimal keeps digits that its column has no room for.
    DataType type = column.type() instanceof DecimalType ? new DecimalType(38, 18) : column.type();
    Object number = PartitionFilter.typed(text, type, settings);
    return number == null ? null : PartitionValues.print(number, type, ZoneOffset.UTC);
  }
}
