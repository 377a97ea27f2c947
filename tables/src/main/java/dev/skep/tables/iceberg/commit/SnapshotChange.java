package dev.skep.tables.iceberg.commit;

import dev.skep.exec.change.ChangeColumns;
import dev.skep.exec.change.RewriteStep;
import dev.skep.exec.change.RewrittenFile;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.task.Step;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.plan.ScanFilter;
import dev.skep.semantic.plan.Target;
import dev.skep.tables.iceberg.catalog.IcebergTables;
import dev.skep.tables.iceberg.read.PlannedFiles;
import dev.skep.tables.iceberg.schema.IcebergFilters;
import dev.skep.tables.iceberg.write.DataSink;
import dev.skep.tables.iceberg.write.DeleteSink;
import dev.skep.tables.iceberg.write.DeletedFrom;
import dev.skep.tables.layout.PartitionFiles;
import dev.skep.tables.layout.RowChanges;
import dev.skep.tables.layout.TableWriter;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.RowDelta;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.util.ContentFileUtil;
import org.jspecify.annotations.Nullable;

/** One UPDATE, DELETE or MERGE, from its tasks to its snapshot. */
final class SnapshotChange implements TableWriter, TableWriter.Staged {
  private final Target.Changes target;
  private final IcebergTables tables;
  private final BaseTable iceberg;
  private final ChangeMode mode;
  private final NewFiles files;
  private final DataSink inserts;
  private final TableCommit commit;
  private final Step step;

  /** What the statement read; null if the table was empty. */
  private final @Nullable Snapshot read;

  /** Holds for all rows that the statement could have changed. */
  private final Expression reach;

  /** The files that may hold changed rows, by location. */
  private final Map<String, FileScanTask> candidates = new LinkedHashMap<>();

  /** Those that lose rows. */
  private final List<FileScanTask> touched = new ArrayList<>();

  SnapshotChange(
      Target.Changes target, List<PartitionFiles> scanned, int id, IcebergTables tables) {
    Table table = target.table();
    this.target = target;
    this.tables = tables;
    this.iceberg = tables.pinned(table);
    this.mode = ChangeMode.of(iceberg, target.kind());
    this.files = new NewFiles(id, tables.load(table), tables.settings());
    this.commit = new TableCommit(table);
    this.read = tables.snapshot(table);
    this.inserts =
        new DataSink(
            id, target.name(), iceberg, tables.schema(table), List.of(), files.locations());
    ScanFilter filter = ScanFilter.impliedBy(target.condition(), target.scan());
    this.reach = IcebergFilters.inclusive(filter, tables.schema(table));
    Set<String> paths =
        scanned.stream()
            .flatMap(partition -> partition.files().stream())
            .map(file -> file.entry().path())
            .collect(Collectors.toSet());
    for (FileScanTask task : new PlannedFiles(tables).tasks(target.handle().withFilter(filter))) {
      if (paths.contains(task.file().location())) {
        candidates.put(task.file().location(), task);
      }
    }
    this.step = newStep();
  }

  private Step newStep() {
    ChangeColumns columns = RowChanges.columns(target);
    List<FileScanTask> tasks = List.copyOf(candidates.values());
    PlannedFiles planned = new PlannedFiles(tables);
    return switch (mode.method()) {
      case REWRITE -> new RewriteStep(columns, planned.splits(target.table(), tasks), inserts);
      case POSITION_DELETES -> DeleteSink.ofPositions(columns, inserts, iceberg, tasks);
      case DELETION_VECTORS ->
          DeleteSink.ofVectors(
              columns, inserts, iceberg, tasks, planned.splits(target.table(), tasks));
    };
  }

  @Override
  public Step step() {
    return step;
  }

  @Override
  public Staged stage(List<Serializable> notes, TaskEnvironment environment) {
    files.collect(notes);
    for (Serializable note : notes) {
      String path =
          note instanceof RewrittenFile file
              ? file.path()
              : note instanceof DeletedFrom file ? file.location() : null;
      if (path != null) {
        touched.add(Objects.requireNonNull(candidates.get(path)));
      }
    }
    new FileRewriter(target.table(), tables, inserts, environment).mergeSmall(files, iceberg);
    files.syncDirectories();
    return this;
  }

  @Override
  public List<CatalogChange> plan(Warnings warnings) {
    return List.of();
  }

  @Override
  public void commit() {
    if (!touched.isEmpty() || !files.data().isEmpty()) {
      commit.run(
          tables.load(target.table()).newTransaction(),
          mode.method() == ChangeMode.Method.REWRITE ? this::replaceFiles : this::addDeletes);
    }
  }

  private void replaceFiles(Transaction transaction) {
    OverwriteFiles update = transaction.newOverwrite().toBranch(TableCommit.branch(target.table()));
    touched.forEach(task -> update.deleteFile(task.file()));
    files.data().forEach(update::addFile);
    update.conflictDetectionFilter(reach).validateNoConflictingDeletes();
    if (read != null) {
      update.validateFromSnapshot(read.snapshotId());
      if (!touched.isEmpty()) {
        update.validateWith(
            new NoNewEqualityDeletes(transaction.table(), read.snapshotId(), touched));
      }
    }
    if (mode.serializable()) {
      update.validateNoConflictingData();
    }
    update.commit();
  }

  private void addDeletes(Transaction transaction) {
    RowDelta update = transaction.newRowDelta().toBranch(TableCommit.branch(target.table()));
    files.data().forEach(update::addRows);
    files.deletes().forEach(update::addDeletes);
    if (mode.method() == ChangeMode.Method.DELETION_VECTORS) {
      // A new vector has all that these had.
      touched.stream()
          .flatMap(task -> task.deletes().stream())
          .filter(ContentFileUtil::isFileScoped)
          .forEach(update::removeDeletes);
    }
    update.conflictDetectionFilter(reach);
    update.validateDataFilesExist(touched.stream().map(task -> task.file().location()).toList());
    if (read != null) {
      update.validateFromSnapshot(read.snapshotId());
    }
    // Two deletes of one row agree, but an update would bring back a row that was deleted.
    if (target.kind() != Target.ChangeKind.DELETE) {
      update.validateDeletedFiles().validateNoConflictingDeleteFiles();
    }
    if (mode.serializable()) {
      update.validateNoConflictingDataFiles();
    }
    update.commit();
  }

  @Override
  public void close() {
    files.cleanUp(commit.perhapsCommitted());
  }
}
