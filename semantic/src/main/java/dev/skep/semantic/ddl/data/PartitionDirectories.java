package dev.skep.semantic.ddl.data;

import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.value.PartitionValues;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.PartitionNames;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableColumn;
import dev.skep.semantic.ddl.clause.PartitionFilter;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the directories below a table that are named like its partitions. */
record PartitionDirectories(Table table, AnalysisContext context) {
  /** A new partition for each, by its values. Other visible directories yield a warning. */
  Map<List<String>, Partition> find() {
    Map<List<String>, Partition> found = new LinkedHashMap<>();
    String location = table.storage().location();
    descend(Volume.of(location, context.settings()), location, List.of(), found);
    return found;
  }

  private void descend(
      Volume volume, String directory, List<String> values, Map<List<String>, Partition> found) {
    if (values.size() == table.partitionColumns().size()) {
      Partition partition =
          new Partition(values, table.storage().withLocation(directory), Map.of());
      if (found.putIfAbsent(values, partition) != null) {
        context.warnings().add("a second directory for one partition was skipped", () -> directory);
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
        context.warnings().add("a path that names no partition was skipped", entry::path);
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
    Object number = PartitionFilter.typed(text, type, context.settings());
    return number == null ? null : PartitionValues.print(number, type, ZoneOffset.UTC);
  }
}
