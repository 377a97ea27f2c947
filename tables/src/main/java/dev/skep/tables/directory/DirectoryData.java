package dev.skep.tables.directory;

import dev.skep.exec.error.Warnings;
import dev.skep.exec.format.ReadRequest;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.write.WholeFiles;
import dev.skep.semantic.analyzer.PartitionSpec;
import dev.skep.semantic.analyzer.TableData;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.Estimates;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.PartitionNames;
import dev.skep.semantic.catalog.Storage;
import dev.skep.semantic.catalog.Table;
import dev.skep.tables.files.Disposal;
import dev.skep.tables.files.FileLoad;
import dev.skep.tables.layout.PendingChanges;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What commands do to the directories of one table. */
public record DirectoryData(Table table, Catalog catalog, Settings settings, PendingChanges changes)
    implements TableData {
  @Override
  public void create() {
    changes.inFiles(files -> files.createDirectory(location()));
    changes.inCatalog(new CatalogChange.PutTable(table));
  }

  @Override
  public void drop(boolean purge) {
    changes.inCatalog(new CatalogChange.DropTable(table.name()));
    if (table.ownsFiles()) {
      delete(location(), purge);
    }
    // A Metastore still has the partitions of a table that was converted to one without any.
    if (table.ownsFiles() && table.isPartitioned()) {
      catalog.partitions(table, values -> true).stream()
          .map(partition -> partition.storage().location())
          .filter(
              each ->
                  !Locations.isWithin(each, location()) && !Locations.isWithin(location(), each))
          .forEach(each -> delete(each, purge));
    }
  }

  @Override
  public void rename(Table renamed) {
    changes.inCatalog(new CatalogChange.RenameTable(table.name(), renamed.name()));
    changes.inCatalog(new CatalogChange.PutTable(renamed));
    String from = location();
    String to = renamed.storage().location();
    if (to.equals(from)) {
      return;
    }
    changes.inFiles(files -> files.move(from, to));
    List<Partition> moved = new ArrayList<>();
    for (Partition partition : catalog.partitions(table, values -> true)) {
      String old = partition.storage().location();
      if (Locations.isWithin(old, from)) {
        moved.add(
            partition.withStorage(
                partition.storage().withLocation(to + old.substring(from.length()))));
      }
    }
    changes.inCatalog(new CatalogChange.PutPartitions(renamed.name(), moved));
  }

  @Override
  public void addPartitions(List<Partition> partitions) {
    if (table.kind() != Table.Kind.VIEW) {
      changes.inFiles(
          files -> partitions.forEach(each -> files.createDirectory(each.storage().location())));
    }
    changes.inCatalog(new CatalogChange.PutPartitions(table.name(), partitions));
  }

  @Override
  public void dropPartitions(List<Partition> partitions, boolean purge) {
    forget(partitions);
    for (Partition partition : table.ownsFiles() ? partitions : List.<Partition>of()) {
      String directory = partition.storage().location();
      if (!Locations.isWithin(location(), directory)) {
        delete(directory, purge);
        deleteEmptyParents(directory);
      }
    }
  }

  /** Only the files of a managed table move along. */
  @Override
  public void renamePartition(Partition partition, List<String> values) {
    Storage storage =
        table.kind() == Table.Kind.MANAGED ? move(partition, table, values) : partition.storage();
    forget(List.of(partition));
    changes.inCatalog(
        new CatalogChange.PutPartitions(
            table.name(), List.of(new Partition(values, storage, partition.properties()))));
  }

  @Override
  public void movePartitions(List<Partition> partitions, Table target) {
    List<Partition> moved = new ArrayList<>();
    for (Partition partition : partitions) {
      PartitionDirectories.checkHoldsNoOther(catalog, table, partition);
      moved.add(partition.withStorage(move(partition, target, partition.values())));
    }
    forget(partitions);
    changes.inCatalog(new CatalogChange.PutPartitions(target.name(), moved));
  }

  @Override
  public void truncate(PartitionSpec spec) {
    if (!spec.isAbsent()) {
      spec.partitions(catalog)
          .forEach(each -> PartitionDirectories.checkHoldsNoOther(catalog, table, each));
    }
    recount(
        spec,
        storage -> {
          changes.inFiles(files -> files.clear(storage.location(), Disposal.of(table)));
          return Estimates.EMPTY;
        });
  }

  @Override
  public void count(PartitionSpec spec) {
    recount(spec, this::measure);
  }

  @Override
  public void load(
      List<FileEntry> files, PartitionSpec spec, boolean overwrite, boolean keepSources) {
    String directory = registerLoad(spec, overwrite);
    if (!overwrite) {
      Immutability.checkAppend(table, directory, settings);
    }
    changes.load(new FileLoad(files, directory, overwrite, Disposal.of(table), keepSources));
  }

  @Override
  public List<FileEntry> files(PartitionSpec spec) {
    Stream<Storage> parts =
        table.isPartitioned()
            ? spec.partitions(catalog).stream().map(Partition::storage)
            : Stream.of(table.storage());
    return parts
        .filter(part -> !part.location().isEmpty())
        .flatMap(part -> dataFiles(part).stream())
        .toList();
  }

  @Override
  public Drift drift(Predicate<List<String>> test, Warnings warnings) {
    return new PartitionDirectories(table, settings, warnings).compare(catalog, test);
  }

  private String location() {
    return table.storage().location();
  }

  private List<FileEntry> dataFiles(Storage storage) {
    return Volume.of(storage.location(), settings).dataFiles(storage.location());
  }

  private void delete(String directory, boolean purge) {
    changes.inFiles(files -> files.delete(directory, purge ? Disposal.PURGE : Disposal.of(table)));
  }

  private void forget(List<Partition> partitions) {
    changes.inCatalog(
        new CatalogChange.DropPartitions(
            table.name(), partitions.stream().map(Partition::values).toList()));
  }

  /** Moves a partition's directory to where a table has those values. */
  private Storage move(Partition partition, Table target, List<String> values) {
    String from = partition.storage().location();
    String to = PartitionNames.newPartition(target, values).storage().location();
    changes.inFiles(files -> files.move(from, to));
    deleteEmptyParents(from);
    return partition.storage().withLocation(to);
  }

  /** Deletes the directories between a partition that has gone and its table, if they are empty. */
  private void deleteEmptyParents(String directory) {
    String parent = Locations.parent(directory);
    if (Locations.isWithin(parent, location()) && !parent.equals(location())) {
      changes.inFiles(files -> files.deleteIfEmpty(parent));
      deleteEmptyParents(parent);
    }
  }

  /** Replaces the counts of the table, or of those of its partitions that a clause names. */
  public void recount(PartitionSpec spec, Function<Storage, Estimates> count) {
    if (!table.isPartitioned()) {
      Map<String, String> properties = count.apply(table.storage()).storeIn(table.properties());
      changes.inCatalog(new CatalogChange.PutTable(table.withProperties(properties)));
      return;
    }
    List<Partition> counted = new ArrayList<>();
    for (Partition partition : spec.partitions(catalog)) {
      counted.add(
          partition.withProperties(
              count.apply(partition.storage()).storeIn(partition.properties())));
    }
    changes.inCatalog(new CatalogChange.PutPartitions(table.name(), counted));
  }

  private Estimates measure(Storage storage) {
    ReadRequest request =
        new ReadRequest(table.effectiveFormat(storage), storage.schema(), List.of(), List.of());
    Estimates total = Estimates.EMPTY;
    for (FileEntry file : dataFiles(storage)) {
      changes.checkNotCancelled();
      LongAdder count = new LongAdder();
      try (TaskContext context = TaskContext.standalone(settings)) {
        WholeFiles.read(file, request, context, batch -> count.add(batch.size()));
      }
      total = total.plus(new Estimates(1, count.sum(), file.length()));
    }
    return total;
  }

  /** Records the partition, forgets the row count, and returns where the files go. */
  public String registerLoad(PartitionSpec spec, boolean overwrite) {
    if (!table.isPartitioned()) {
      changes.inCatalog(
          new CatalogChange.PutTable(
              table.withProperties(Estimates.removeFrom(table.properties()))));
      return location();
    }
    List<String> values = spec.completeValues();
    Partition partition =
        catalog
            .findPartition(table, values)
            .map(old -> old.inFormatOf(table))
            .map(old -> old.withProperties(Estimates.removeFrom(old.properties())))
            .orElseGet(() -> PartitionNames.newPartition(table, values));
    if (overwrite) {
      PartitionDirectories.checkHoldsNoOther(catalog, table, partition);
    }
    changes.inCatalog(new CatalogChange.PutPartitions(table.name(), List.of(partition)));
    return partition.storage().location();
  }
}
