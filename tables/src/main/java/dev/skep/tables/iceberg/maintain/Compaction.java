package dev.skep.tables.iceberg.maintain;

import dev.skep.exec.storage.FileErrors;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.plan.ScanFilter;
import dev.skep.semantic.plan.TableHandle;
import dev.skep.semantic.transaction.CompactionKind;
import dev.skep.tables.iceberg.catalog.IcebergTables;
import dev.skep.tables.iceberg.commit.FileRewriter;
import dev.skep.tables.iceberg.commit.NewFiles;
import dev.skep.tables.iceberg.commit.TableCommit;
import dev.skep.tables.iceberg.read.PlannedFiles;
import dev.skep.tables.iceberg.write.DataSink;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestReader;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.RewriteFiles;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.util.DeleteFileSet;

/**
 * Writes the live rows of data files as fewer files, in the table's present format, partitioning
 * and order. Others may append meanwhile; their deletes from those files are conflicts.
 */
public record Compaction(
    Table table, IcebergTables tables, CompactionKind kind, ScanFilter filter) {
  /** A minor compaction takes the files that are below this part of the target size. */
  private static final int SMALL_DIVISOR = 4;

  public void run(TaskEnvironment environment) {
    BaseTable iceberg = tables.pinned(table);
    Schema schema =
        iceberg.operations().current().formatVersion() >= 3
            ? MetadataColumns.schemaWithRowLineage(tables.schema(table))
            : tables.schema(table);
    NewFiles files = new NewFiles(0, tables.load(table), tables.settings());
    DataSink sink =
        new DataSink(0, table.name().toString(), iceberg, schema, List.of(), files.locations());
    TableHandle whole = new TableHandle(table, Map.of(), null);
    List<FileScanTask> planned = new PlannedFiles(tables).tasks(whole.withFilter(filter));
    List<List<FileScanTask>> runs = runs(planned, iceberg.spec().specId(), sink.targetBytes());
    if (runs.isEmpty()) {
      return;
    }
    TableCommit commit = new TableCommit(table);
    try {
      files.collect(new FileRewriter(table, tables, sink, environment).rewrite(runs));
      files.syncDirectories();
      List<FileScanTask> old = runs.stream().flatMap(List::stream).toList();
      DeleteFileSet spent = spent(old, new PlannedFiles(tables).tasks(whole));
      commit.run(tables.load(table).newTransaction(), open -> replace(open, old, spent, files));
    } finally {
      files.cleanUp(commit.perhapsCommitted());
    }
  }

  /** A file that would come out as it went in is left alone. */
  private List<List<FileScanTask>> runs(List<FileScanTask> planned, int spec, long bytes) {
    List<FileScanTask> chosen =
        planned.stream()
            .filter(
                task ->
                    kind == CompactionKind.MAJOR
                        || task.file().fileSizeInBytes() < bytes / SMALL_DIVISOR)
            .toList();
    if (chosen.stream().anyMatch(task -> task.file().specId() != spec)) {
      // Rows change their partitions, so any files may meet.
      return FileRewriter.runs(chosen, task -> "", bytes);
    }
    return FileRewriter.runs(chosen, task -> task.file().partition(), bytes).stream()
        .filter(run -> run.size() > 1 || !run.get(0).deletes().isEmpty())
        .toList();
  }

  /** The delete files that apply to none of the data files that stay. */
  private DeleteFileSet spent(List<FileScanTask> old, List<FileScanTask> all) {
    DeleteFileSet spent = DeleteFileSet.create();
    for (ManifestFile manifest : snapshot().deleteManifests(tables.io(table))) {
      try (ManifestReader<DeleteFile> reader =
          ManifestFiles.readDeleteManifest(
              manifest, tables.io(table), tables.pinned(table).specs())) {
        reader.forEach(file -> spent.add(file.copyWithoutStats()));
      } catch (IOException e) {
        throw FileErrors.unreadable(manifest.path(), e);
      }
    }
    Set<String> going =
        old.stream().map(task -> task.file().location()).collect(Collectors.toSet());
    all.stream()
        .filter(task -> !going.contains(task.file().location()))
        .forEach(task -> task.deletes().forEach(spent::remove));
    return spent;
  }

  /** The new files keep the old sequence number, so that later equality deletes apply to them. */
  private void replace(
      Transaction transaction, List<FileScanTask> old, DeleteFileSet spent, NewFiles files) {
    Snapshot read = snapshot();
    RewriteFiles update =
        transaction
            .newRewrite()
            .toBranch(TableCommit.branch(table))
            .validateFromSnapshot(read.snapshotId())
            .dataSequenceNumber(read.sequenceNumber());
    old.forEach(task -> update.deleteFile(task.file()));
    spent.forEach(update::deleteFile);
    files.data().forEach(update::addFile);
    update.commit();
  }

  private Snapshot snapshot() {
    return Objects.requireNonNull(tables.snapshot(table));
  }
}
