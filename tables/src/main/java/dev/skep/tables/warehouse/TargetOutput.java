package dev.skep.tables.warehouse;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.Volume;
import dev.skep.exec.write.FileSink;
import dev.skep.exec.write.StagedFile;
import dev.skep.semantic.analyzer.PartitionSettings;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.Estimates;
import dev.skep.semantic.catalog.Immutability;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.PartitionNames;
import dev.skep.semantic.catalog.Storage;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableLocations;
import dev.skep.semantic.plan.Target;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The files that a query wrote for one target, and where they go. */
record TargetOutput(Target target, FileSink sink, List<StagedFile> staged, Settings settings) {
  /** Plans the moves and returns the catalog's changes. The target is locked for publishing. */
  List<CatalogChange> plan(Catalog catalog, FilePlan files, Warnings warnings) {
    if (target instanceof Target.IntoDirectory into) {
      place(staged, into.location(), true, Map.of(), files);
      return List.of();
    }
    Target.IntoTable into = (Target.IntoTable) target;
    boolean creates = into.mode() == Target.Mode.CREATE;
    boolean overwrite = into.mode() == Target.Mode.OVERWRITE;
    Table table = creates ? into.table() : catalog.table(into.table().name(), null);
    String location = table.storage().location();
    if (!table.isPartitioned()) {
      checkAppend(table, location, staged);
      Map<String, String> properties =
          place(staged, location, overwrite, table.properties(), files);
      return List.of(new CatalogChange.PutTable(table.withProperties(properties)));
    }
    files.createDirectory(location);
    Map<List<String>, List<StagedFile>> byPartition = byPartition(into.staticValues());
    sink.checkPartitionCount(byPartition.size(), settings);
    Map<List<String>, Partition> existing = new HashMap<>();
    if (!creates) {
      catalog
          .findPartitions(table, List.copyOf(byPartition.keySet()))
          .forEach(partition -> existing.put(partition.values(), partition));
    }
    List<Partition> partitions = new ArrayList<>();
    byPartition.forEach(
        (values, written) -> {
          Partition old = existing.get(values);
          Partition partition;
          if (old == null) {
            partition = PartitionNames.newPartition(table, values);
          } else if (overwrite) {
            TableLocations.checkHoldsNoOther(catalog, table, old);
            partition = old.overwrittenIn(table);
          } else {
            partition = written.isEmpty() ? old : appendedTo(table, old, warnings);
          }
          String directory = partition.storage().location();
          checkAppend(table, directory, written);
          partitions.add(
              partition.withProperties(
                  place(written, directory, overwrite, partition.properties(), files)));
        });
    CatalogChange put = new CatalogChange.PutPartitions(table.name(), partitions);
    return creates ? List.of(new CatalogChange.PutTable(table), put) : List.of(put);
  }

  /** A wholly static partition is written even if it gets no rows. */
  private Map<List<String>, List<StagedFile>> byPartition(List<String> staticValues) {
    Map<List<String>, List<StagedFile>> byPartition = new LinkedHashMap<>();
    if (sink.dynamicColumns().isEmpty()) {
      byPartition.put(staticValues, new ArrayList<>());
    }
    for (StagedFile file : staged) {
      List<String> values = new ArrayList<>(staticValues);
      for (String value : file.destination().partitionValues()) {
        values.add(value.isEmpty() ? settings.get(PartitionSettings.DEFAULT_NAME) : value);
      }
      byPartition.computeIfAbsent(values, key -> new ArrayList<>()).add(file);
    }
    return byPartition;
  }

  private void checkAppend(Table table, String directory, List<StagedFile> written) {
    if (((Target.IntoTable) target).mode() == Target.Mode.APPEND && !written.isEmpty()) {
      Immutability.checkAppend(table, directory, settings);
    }
  }

  private Partition appendedTo(Table table, Partition old, Warnings warnings) {
    Storage was = old.storage();
    Storage now = table.storage();
    String name = table.name() + "/" + PartitionNames.of(table, old.values());
    if (!was.format().equals(now.format())
        && !Volume.of(was.location(), settings).dataFiles(was.location()).isEmpty()) {
      if (!was.format().inputFormat().equals(now.format().inputFormat())) {
        throw ErrorCode.INSERT_MISMATCH.raise(
            name, "its files are in another format than the table's; overwrite it instead");
      }
      warnings.add("a partition's older files are now read with the table's SerDe", () -> name);
    }
    if (!was.schema().equals(now.schema())) {
      warnings.add(
          "a partition keeps its older columns, as the table was altered without CASCADE",
          () -> name);
    }
    return old.inFormatOf(table);
  }

  /** Moves files into a directory under Hive's names, and returns its updated properties. */
  private Map<String, String> place(
      List<StagedFile> written,
      String directory,
      boolean overwrite,
      Map<String, String> properties,
      FilePlan files) {
    if (overwrite) {
      files.clear(directory);
    }
    files.createDirectory(directory);
    String extension = sink.extension(settings);
    for (int i = 0; i < written.size(); i++) {
      StagedFile file = written.get(i);
      String number = Integer.toString(sink.buckets() == null ? i : file.destination().bucket());
      String name = "0".repeat(Math.max(0, 6 - number.length())) + number + "_0";
      files.addStaged(file, directory, name + extension);
    }
    Estimates added = files.stagedFor(directory);
    Optional<Estimates> kept =
        files.count(directory) == added.files()
            ? Optional.of(Estimates.EMPTY)
            : Estimates.in(properties);
    return kept.map(old -> old.plus(added).storeIn(properties)).orElse(properties);
  }
}
