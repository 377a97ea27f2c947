package dev.skep.tables.iceberg;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.semantic.analyzer.PartitionSpec;
import dev.skep.semantic.analyzer.TableData;
import dev.skep.semantic.analyzer.TableHistory;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.IcebergRecord;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.plan.ScanFilter;
import dev.skep.semantic.plan.TableHandle;
import dev.skep.semantic.transaction.CompactionKind;
import dev.skep.tables.iceberg.catalog.IcebergErrors;
import dev.skep.tables.iceberg.catalog.IcebergTables;
import dev.skep.tables.iceberg.commit.WholeFileDeletes;
import dev.skep.tables.iceberg.maintain.Compaction;
import dev.skep.tables.iceberg.maintain.Conversion;
import dev.skep.tables.iceberg.maintain.SnapshotHistory;
import dev.skep.tables.iceberg.read.PlannedFiles;
import dev.skep.tables.layout.PartitionFiles;
import dev.skep.tables.layout.PendingChanges;
import dev.skep.tables.layout.TableLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.iceberg.DataFile;

/** What commands do to an Iceberg table. It commits by itself, outside the journal. */
record IcebergData(
    Table table, IcebergTables tables, TableLayout plainLayout, PendingChanges changes)
    implements TableData {
  /** A table without columns stands for one whose metadata exists. */
  @Override
  public void create() {
    Optional<Table> existing = tables.findExisting(table);
    boolean declared = !table.storage().columns().isEmpty();
    if (existing.isEmpty() && !declared) {
      throw ErrorCode.INVALID_STATEMENT.raise(
          table.name() + " needs columns, as there is no Iceberg table to take them from");
    } else if (existing.isEmpty()) {
      tables.schema(table);
      changes.onItsOwn(
          () -> IcebergErrors.running(table, () -> tables.create(table).commitTransaction()),
          new CatalogChange.PutTable(table));
    } else if (declared && !table.properties().containsKey(IcebergRecord.METADATA_LOCATION)) {
      throw ErrorCode.INVALID_STATEMENT.raise(
          "the Iceberg table for " + table.name() + " exists; leave out the columns to use it");
    } else {
      changes.onItsOwn(
          () -> tables.register(existing.get()), new CatalogChange.PutTable(existing.get()));
    }
  }

  @Override
  public void drop(boolean purge) {
    changes.onItsOwn(() -> tables.drop(table), new CatalogChange.DropTable(table.name()));
  }

  /** The files stay where they are, since the metadata has their full paths. */
  @Override
  public void rename(Table renamed) {
    if (!tables.followsRename(table)) {
      throw refused("renaming a table that another catalog knows by its name");
    }
    changes.besideReaders(
        unused -> tables.sharedFolders().beforeMoving(table, renamed.name().database()));
    changes.inCatalog(new CatalogChange.RenameTable(table.name(), renamed.name()));
  }

  @Override
  public void addPartitions(List<Partition> partitions) {
    throw refused("ADD PARTITION");
  }

  @Override
  public void dropPartitions(List<Partition> partitions, boolean purge) {
    throw refused("DROP PARTITION");
  }

  @Override
  public void renamePartition(Partition partition, List<String> values) {
    throw refused("renaming a partition");
  }

  @Override
  public void movePartitions(List<Partition> partitions, Table target) {
    throw refused("EXCHANGE PARTITION");
  }

  @Override
  public void truncate(PartitionSpec spec) {
    changes.onItsOwn(() -> new WholeFileDeletes(table, tables, ScanFilter.EVERY_ROW).commit());
  }

  @Override
  public void compact(CompactionKind kind, ScanFilter partitions) {
    Compaction compaction = new Compaction(table, tables, kind, partitions);
    changes.besideReaders(
        environment -> IcebergErrors.running(table, () -> compaction.run(environment)));
  }

  @Override
  public void takeOver(Table plain) {
    Conversion conversion = new Conversion(plain, table, tables);
    List<PartitionFiles> files = plainLayout.files(new TableHandle(plain, Map.of(), null));
    List<DataFile> described = new ArrayList<>();
    changes.besideReaders(environment -> described.addAll(conversion.describe(files, environment)));
    changes.onItsOwn(() -> conversion.commit(described), new CatalogChange.PutTable(table));
  }

  @Override
  public void fork(Table copy) {
    changes.onItsOwn(() -> tables.fork(table, copy), new CatalogChange.PutTable(copy));
  }

  @Override
  public TableHistory history() {
    return new SnapshotHistory(table, tables, changes);
  }

  /** Every commit has counted already. */
  @Override
  public void count(PartitionSpec spec) {}

  @Override
  public void load(
      List<FileEntry> files, PartitionSpec spec, boolean overwrite, boolean keepSources) {
    throw refused("LOAD DATA");
  }

  @Override
  public List<FileEntry> files(PartitionSpec spec) {
    return new PlannedFiles(tables)
        .tasks(new TableHandle(table, Map.of(), null)).stream()
            .map(task -> new FileEntry(task.file().location(), task.file().fileSizeInBytes(), 0))
            .toList();
  }

  @Override
  public Optional<List<String>> partitionNames() {
    return tables.pinned(table).specs().values().stream().anyMatch(spec -> spec.isPartitioned())
        ? Optional.of(new PlannedFiles(tables).partitionNames(table))
        : Optional.empty();
  }

  @Override
  public Drift drift(Predicate<List<String>> test, Warnings warnings) {
    return new Drift(List.of(), List.of());
  }

  private SkepException refused(String what) {
    return ErrorCode.UNSUPPORTED.raise(what + ", for the Iceberg table " + table.name() + ",");
  }
}
