package dev.skep.tables.iceberg.commit;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.storage.Volume;
import dev.skep.exec.task.Step;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.Constraint;
import dev.skep.semantic.catalog.IcebergRecord;
import dev.skep.semantic.catalog.PartitionTransform;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.plan.ScanFilter;
import dev.skep.semantic.plan.Target;
import dev.skep.tables.iceberg.catalog.IcebergTables;
import dev.skep.tables.iceberg.schema.IcebergFilters;
import dev.skep.tables.iceberg.write.DataSink;
import dev.skep.tables.layout.TableWriter;
import java.io.Serializable;
import java.util.List;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.jspecify.annotations.Nullable;

/** INSERT, INSERT OVERWRITE and CREATE TABLE AS SELECT. */
final class SnapshotInsert implements TableWriter, TableWriter.Staged {
  private final Target.IntoTable target;
  private final IcebergTables tables;
  private final TableInserts inserts;
  private final NewFiles files;
  private final DataSink sink;

  /** The rows that an overwrite replaces; null if the new rows choose the partitions. */
  private final @Nullable Expression overwritten;

  /** Whether the table's folder comes into being with this write. */
  private final boolean newFolder;

  SnapshotInsert(Target.IntoTable target, int id, IcebergTables tables, TableInserts inserts) {
    this.target = target;
    this.tables = tables;
    this.inserts = inserts;
    Table table = target.table();
    this.files = new NewFiles(id, inserts.table(), tables.settings());
    List<Integer> notNull =
        table.enabledConstraints(Constraint.Kind.NOT_NULL).stream()
            .map(constraint -> target.columnNames().indexOf(constraint.columns().get(0)))
            .filter(index -> index >= 0)
            .toList();
    boolean creates = target.mode() == Target.Mode.CREATE;
    this.sink =
        new DataSink(
            id,
            target.name(),
            inserts.table(),
            creates ? inserts.table().schema() : tables.schema(table),
            notNull,
            files.locations());
    this.overwritten = target.mode() == Target.Mode.OVERWRITE ? overwritten() : null;
    this.newFolder = creates && checkIsVacant();
  }

  /** Tells whether there is not even an empty folder. */
  private boolean checkIsVacant() {
    String location = files.tableLocation();
    Volume volume = Volume.of(location, tables.settings());
    if (!volume.dataFiles(location).isEmpty()) {
      throw ErrorCode.INVALID_PATH.raise(
          location, "it holds files, and CREATE TABLE AS SELECT needs an empty directory");
    }
    return !volume.exists(location);
  }

  private @Nullable Expression overwritten() {
    Table table = target.table();
    PartitionSpec spec = inserts.table().spec();
    if (spec.isUnpartitioned() || ScanFilter.EVERY_ROW.equals(target.partition())) {
      return Expressions.alwaysTrue();
    }
    boolean bucketed =
        IcebergRecord.partitioning(table).stream()
            .anyMatch(each -> each.kind() == PartitionTransform.Kind.BUCKET);
    Snapshot snapshot = tables.snapshot(table);
    for (ManifestFile manifest :
        snapshot == null ? List.<ManifestFile>of() : snapshot.dataManifests(tables.io(table))) {
      boolean live = manifest.hasAddedFiles() || manifest.hasExistingFiles();
      if (live && bucketed) {
        throw cannotOverwrite(
            "a bucket holds unrelated rows; use TRUNCATE or DELETE, and then INSERT");
      } else if (live && manifest.partitionSpecId() != spec.specId()) {
        throw cannotOverwrite("some files have an earlier partitioning; use OPTIMIZE TABLE first");
      }
    }
    ScanFilter partition = target.partition();
    return partition == null
        ? null
        : IcebergFilters.partition(partition, tables.schema(table)).orElse(null);
  }

  private RuntimeException cannotOverwrite(String reason) {
    return ErrorCode.INSERT_MISMATCH.raise(
        target.name(), "its partitions cannot be overwritten, since " + reason);
  }

  @Override
  public Step step() {
    return sink;
  }

  @Override
  public Staged stage(List<Serializable> notes, TaskEnvironment environment) {
    files.collect(notes);
    sink.checkPartitionCount(
        (int) files.data().stream().map(DataFile::partition).distinct().count(), tables.settings());
    new FileRewriter(target.table(), tables, sink, environment).mergeSmall(files, inserts.table());
    files.syncDirectories();
    return this;
  }

  @Override
  public List<CatalogChange> plan(Warnings warnings) {
    Insertions insertions = inserts.into(TableCommit.branch(target.table()));
    if (target.mode() != Target.Mode.OVERWRITE) {
      insertions.append(files.data());
    } else if (overwritten != null) {
      insertions.overwrite(overwritten, files.data());
    } else {
      insertions.replacePartitions(files.data());
    }
    return List.of();
  }

  @Override
  public void commit() {
    inserts.commit();
  }

  @Override
  public void close() {
    files.cleanUp(inserts.perhapsCommitted());
    if (newFolder && !inserts.perhapsCommitted()) {
      files.deleteEmptyFolders();
    }
  }
}
