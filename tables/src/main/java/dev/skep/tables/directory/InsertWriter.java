package dev.skep.tables.directory;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.storage.Volume;
import dev.skep.exec.task.Step;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.exec.write.StagedFile;
import dev.skep.semantic.analyzer.PartitionSettings;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.PartitionNames;
import dev.skep.semantic.catalog.Storage;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.plan.Target;
import dev.skep.tables.files.Disposal;
import dev.skep.tables.layout.TableWriter;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** INSERT and CREATE TABLE AS SELECT: decides which partitions the new files go to. */
public record InsertWriter(Target.IntoTable into, FilePlacement output, Catalog catalog)
    implements TableWriter {
  @Override
  public Step step() {
    return output.sink();
  }

  @Override
  public Staged stage(List<Serializable> notes, TaskEnvironment environment) {
    List<StagedFile> staged = output.collect(notes, environment);
    return warnings -> plan(staged, warnings);
  }

  private List<CatalogChange> plan(List<StagedFile> staged, Warnings warnings) {
    boolean creates = into.mode() == Target.Mode.CREATE;
    boolean overwrite = into.mode() == Target.Mode.OVERWRITE;
    Table table = creates ? into.table() : catalog.table(into.table().name(), null);
    String location = table.storage().location();
    if (!table.isPartitioned()) {
      checkAppend(table, location, staged);
      Map<String, String> properties =
          output.place(staged, location, overwrite, Disposal.of(table), table.properties());
      return List.of(new CatalogChange.PutTable(table.withProperties(properties)));
    }
    output.files().createDirectory(location);
    Map<List<String>, List<StagedFile>> byPartition = byPartition(staged);
    output.sink().checkPartitionCount(byPartition.size(), output.settings());
    Map<List<String>, Partition> existing = new HashMap<>();
    if (!creates) {
      catalog
          .findPartitions(table, List.copyOf(byPartition.keySet()))
          .forEach(partition -> existing.put(partition.values(), partition));
    }
    output
        .files()
        .survey(
            byPartition.keySet().stream()
                .map(
                    values ->
                        existing.getOrDefault(values, PartitionNames.newPartition(table, values)))
                .map(partition -> partition.storage().location())
                .toList());
    List<Partition> partitions = new ArrayList<>();
    byPartition.forEach(
        (values, written) -> {
          Partition old = existing.get(values);
          Partition partition;
          if (old == null) {
            partition = PartitionNames.newPartition(table, values);
          } else if (overwrite) {
            PartitionDirectories.checkHoldsNoOther(catalog, table, old);
            partition = old.overwrittenIn(table);
          } else {
            partition = written.isEmpty() ? old : appendedTo(table, old, warnings);
          }
          String directory = partition.storage().location();
          checkAppend(table, directory, written);
          partitions.add(
              partition.withProperties(
                  output.place(
                      written, directory, overwrite, Disposal.of(table), partition.properties())));
        });
    CatalogChange put = new CatalogChange.PutPartitions(table.name(), partitions);
    return creates ? List.of(new CatalogChange.PutTable(table), put) : List.of(put);
  }

  /** A wholly static partition is written even if it gets no rows. */
  private Map<List<String>, List<StagedFile>> byPartition(List<StagedFile> staged) {
    List<String> staticValues = into.staticValues();
    Map<List<String>, List<StagedFile>> byPartition = new LinkedHashMap<>();
    if (into.dynamicColumns().isEmpty()) {
      byPartition.put(staticValues, new ArrayList<>());
    }
    for (StagedFile file : staged) {
      List<String> values = new ArrayList<>(staticValues);
      for (String value : file.destination().partitionValues()) {
        values.add(value.isEmpty() ? output.settings().get(PartitionSettings.DEFAULT_NAME) : value);
      }
      byPartition.computeIfAbsent(values, key -> new ArrayList<>()).add(file);
    }
    return byPartition;
  }

  private void checkAppend(Table table, String directory, List<StagedFile> written) {
    if (into.mode() == Target.Mode.APPEND && !written.isEmpty()) {
      Immutability.checkAppend(table, directory, output.settings());
    }
  }

  private Partition appendedTo(Table table, Partition old, Warnings warnings) {
    Storage was = old.storage();
    Storage now = table.storage();
    String name = table.name() + "/" + PartitionNames.of(table, old.values());
    if (!was.format().equals(now.format())
        && !Volume.of(was.location(), output.settings()).dataFiles(was.location()).isEmpty()) {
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
}
