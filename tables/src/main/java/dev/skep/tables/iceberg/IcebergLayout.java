package dev.skep.tables.iceberg;

import dev.skep.exec.format.ScanField;
import dev.skep.exec.setting.Settings;
import dev.skep.semantic.analyzer.TableData;
import dev.skep.semantic.analyzer.TableVersion;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.SourceVersions;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.plan.ScanFilter;
import dev.skep.semantic.plan.TableHandle;
import dev.skep.semantic.plan.Target;
import dev.skep.tables.files.FilePlan;
import dev.skep.tables.iceberg.alter.Redefinition;
import dev.skep.tables.iceberg.catalog.IcebergErrors;
import dev.skep.tables.iceberg.catalog.IcebergTables;
import dev.skep.tables.iceberg.catalog.InterruptedCommit;
import dev.skep.tables.iceberg.commit.IcebergWrites;
import dev.skep.tables.iceberg.commit.WholeFileDeletes;
import dev.skep.tables.iceberg.read.IcebergColumn;
import dev.skep.tables.iceberg.read.IcebergVersions;
import dev.skep.tables.iceberg.read.PlannedFiles;
import dev.skep.tables.layout.CommitAttempts;
import dev.skep.tables.layout.PartitionFiles;
import dev.skep.tables.layout.PendingChanges;
import dev.skep.tables.layout.RowArrangement;
import dev.skep.tables.layout.RowChanges;
import dev.skep.tables.layout.TableLayout;
import dev.skep.tables.layout.TableWriter;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.iceberg.Snapshot;
import org.jspecify.annotations.Nullable;

/** A table is the files that one snapshot of its Iceberg metadata lists. */
public final class IcebergLayout implements TableLayout {
  /** Lists the files of a table that is converted. */
  private final TableLayout plain;

  private final Catalog catalog;
  private final IcebergTables tables;
  private final IcebergWrites writes;

  /** Typed as any layout, so that verifying the caller does not load this class. */
  public static TableLayout open(
      TableLayout plain, Catalog catalog, Settings settings, CommitAttempts attempts) {
    return new IcebergLayout(plain, catalog, settings, attempts);
  }

  private IcebergLayout(
      TableLayout plain, Catalog catalog, Settings settings, CommitAttempts attempts) {
    this.plain = plain;
    this.catalog = catalog;
    this.tables =
        new IcebergTables(IcebergSession.catalogsOf(catalog), catalog, settings, attempts);
    this.writes = new IcebergWrites(tables);
  }

  /** The catalog knows of none; a scan's filter chooses the files. */
  @Override
  public List<Partition> partitions(Table table, Predicate<List<@Nullable Object>> test) {
    return List.of();
  }

  @Override
  public List<PartitionFiles> files(TableHandle handle) {
    writes.noteRead(handle.table());
    return new PlannedFiles(tables).files(handle);
  }

  @Override
  public List<ScanField> virtualColumns(Table table) {
    return Stream.of(IcebergColumn.values()).map(IcebergColumn::field).toList();
  }

  @Override
  public SourceVersions versionRead(Table table) {
    Snapshot snapshot = tables.snapshot(table);
    return snapshot == null
        ? SourceVersions.UNKNOWN
        : new SourceVersions(Map.of(), Map.of(table.name().toString(), snapshot.snapshotId()));
  }

  @Override
  public boolean skipsFiles() {
    return true;
  }

  @Override
  public boolean numbersColumns() {
    return true;
  }

  @Override
  public Table version(Table table, TableVersion version) {
    return IcebergErrors.translating(table, () -> new IcebergVersions(tables, table).find(version));
  }

  @Override
  public RowArrangement arrangement(Target.IntoTable target) {
    return writes.arrangement(target);
  }

  @Override
  public TableWriter writer(Target.IntoTable target, int id, FilePlan files) {
    return writes.writer(target, id);
  }

  @Override
  public RowChanges changes(Table table) {
    return writes.changes();
  }

  @Override
  public boolean deletesWholeFiles(Table table, ScanFilter rows) {
    return IcebergErrors.translating(
        table, () -> new WholeFileDeletes(table, tables, rows).suffice());
  }

  @Override
  public TableData data(Table table, PendingChanges changes) {
    return new IcebergData(table, tables, plain, changes);
  }

  @Override
  public CommitAttempts.Verdict settle(TableName table, String evidence) {
    return new InterruptedCommit(tables, catalog, table).settle(evidence);
  }

  @Override
  public void redefine(Table changed, Map<String, String> renamed, PendingChanges changes) {
    Redefinition change = new Redefinition(catalog.table(changed.name(), null), changed, renamed);
    change.check();
    changes.onItsOwn(
        () -> tables.alter(change.before(), change::changeMetadata, change::changeRecord),
        new CatalogChange.PutTable(change.imagined()));
  }
}
