package dev.skep.tables.iceberg.read;

import dev.skep.exec.format.FileSplit;
import dev.skep.exec.format.FileStatistics;
import dev.skep.exec.format.TableFile;
import dev.skep.exec.format.TableSplit;
import dev.skep.exec.storage.FileEntry;
import dev.skep.semantic.catalog.IcebergRecord;
import dev.skep.semantic.catalog.IcebergRecord.Note;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.plan.TableHandle;
import dev.skep.tables.iceberg.catalog.IcebergErrors;
import dev.skep.tables.iceberg.catalog.IcebergTables;
import dev.skep.tables.layout.PartitionFiles;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.MetadataTableType;
import org.apache.iceberg.MetadataTableUtils;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableScan;

/** The files that a scan needs. Manifests that its filter rules out are not read. */
public record PlannedFiles(IcebergTables tables) {
  public List<PartitionFiles> files(TableHandle handle) {
    Table table = handle.table();
    if (Note.METADATA_TABLE.in(table).isPresent()) {
      return IcebergErrors.translating(table, () -> metadataTable(table));
    }
    ScanFiles files = collector(table, tables.schema(table));
    plan(handle, snapshot -> snapshot.withMetrics(tables.recentFiles(), files::add));
    return IcebergErrors.translating(table, files::finish);
  }

  /** The data files, oldest first, each with its delete files and without its metrics. */
  public List<FileScanTask> tasks(TableHandle handle) {
    List<FileScanTask> tasks = new ArrayList<>();
    plan(handle, snapshot -> snapshot.withoutMetrics(tasks::add));
    tasks.sort(
        Comparator.comparing((FileScanTask task) -> task.file().dataSequenceNumber())
            .thenComparing(task -> task.file().location()));
    return tasks;
  }

  /** The data files with their metrics, one at a time. */
  public void forEachFile(TableHandle handle, Consumer<DataFile> action) {
    plan(
        handle,
        snapshot -> snapshot.withMetrics(tables.recentFiles(), task -> action.accept(task.file())));
  }

  /** By their paths, how the files are read as wholes, with their deletes applied. */
  public Map<String, TableSplit> splits(Table table, List<FileScanTask> tasks) {
    return splits(table, tables.schema(table), tasks);
  }

  /** The same for more columns than the table shows. */
  public Map<String, TableSplit> splits(Table table, Schema schema, List<FileScanTask> tasks) {
    ScanFiles files = collector(table, schema);
    tasks.forEach(files::add);
    Map<String, TableSplit> splits = new LinkedHashMap<>();
    for (PartitionFiles group : files.finish()) {
      for (TableFile file : group.files()) {
        FileSplit whole = new FileSplit(file.entry(), 0, file.entry().length());
        splits.put(
            file.entry().path(),
            new TableSplit(whole, group.format(), group.schema(), List.of(), file.reading()));
      }
    }
    return splits;
  }

  /** The partitions that have files, of every spec, as Hive names them. */
  public List<String> partitionNames(Table table) {
    int current = tables.pinned(table).spec().specId();
    TreeSet<String> names = new TreeSet<>();
    Consumer<FileScanTask> add =
        task -> {
          if (task.spec().isPartitioned()) {
            names.add(
                (task.spec().specId() == current ? "current-spec-id=" : "spec-id=")
                    + task.spec().specId()
                    + "/"
                    + task.spec().partitionToPath(task.file().partition()));
          }
        };
    plan(new TableHandle(table, Map.of(), null), snapshot -> snapshot.withoutMetrics(add));
    return List.copyOf(names);
  }

  private ScanFiles collector(Table table, Schema schema) {
    Snapshot snapshot = tables.snapshot(table);
    return new ScanFiles(
        tables.pinned(table),
        tables.io(table).allowedPaths(),
        schema,
        snapshot == null ? 0 : snapshot.snapshotId());
  }

  private void plan(TableHandle handle, Consumer<SnapshotFiles> action) {
    Table table = handle.table();
    Snapshot snapshot = tables.snapshot(table);
    if (snapshot != null) {
      IcebergErrors.running(
          table,
          () ->
              action.accept(
                  new SnapshotFiles(
                      tables.pinned(table), snapshot, handle.filter(), tables.schema(table))));
    }
  }

  private List<PartitionFiles> metadataTable(Table table) {
    MetadataTableType type = MetadataTableType.valueOf(Note.METADATA_TABLE.in(table).orElseThrow());
    TableScan scan =
        MetadataTableUtils.createMetadataTableInstance(tables.pinned(table), type).newScan();
    IcebergVersions.checkColumns(table, scan.schema());
    List<TableFile> parts = new ArrayList<>();
    long[] rows = {0};
    SnapshotFiles.forEach(
        scan,
        task -> {
          rows[0] += Math.max(1, task.estimatedRowsCount());
          FileEntry entry = new FileEntry(task.file().location(), task.length(), 0);
          parts.add(new TableFile(entry, new MetadataRows(task.asDataTask(), scan.schema())));
        });
    return List.of(
        new PartitionFiles(
            IcebergRecord.FORMAT,
            table.storage().schema(),
            List.of(),
            parts,
            new FileStatistics(rows[0], List.of())));
  }
}
