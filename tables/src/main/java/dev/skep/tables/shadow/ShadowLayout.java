package dev.skep.tables.shadow;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.format.RowAction;
import dev.skep.exec.format.ScanField;
import dev.skep.semantic.analyzer.ChangeRules;
import dev.skep.semantic.analyzer.TableData;
import dev.skep.semantic.analyzer.TableVersion;
import dev.skep.semantic.catalog.IcebergRecord;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.SourceVersions;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.plan.ScanFilter;
import dev.skep.semantic.plan.TableHandle;
import dev.skep.semantic.plan.Target;
import dev.skep.tables.files.FilePlan;
import dev.skep.tables.layout.ChangeArrangement;
import dev.skep.tables.layout.CommitAttempts;
import dev.skep.tables.layout.Compactor;
import dev.skep.tables.layout.PartitionFiles;
import dev.skep.tables.layout.PendingChanges;
import dev.skep.tables.layout.RowArrangement;
import dev.skep.tables.layout.RowChanges;
import dev.skep.tables.layout.TableLayout;
import dev.skep.tables.layout.TableWriter;
import dev.skep.tables.warehouse.TableLayouts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Lets scans read what a stand-in inherits, and what the shadow has written for a production
 * folder. The layout below knows only the stand-in's own partitions.
 */
record ShadowLayout(TableLayout below, ShadowFolders folders) implements TableLayout {
  @Override
  public List<Partition> partitions(Table table, Predicate<List<@Nullable Object>> test) {
    return folders.view.inheritance(table).isNone()
        ? below.partitions(table, test)
        : new TableLayouts(folders.view, folders.settings).of(table).partitions(table, test);
  }

  @Override
  public List<PartitionFiles> files(TableHandle handle) {
    Table table = handle.table();
    if (IcebergRecord.is(table) || (table.isTransactional() && !folders.view.isOwn(table))) {
      return below.files(handle);
    }
    List<Partition> chosen = chosen(handle);
    if (!folders.view.isOwn(table)) {
      return below.files(reading(handle, table, resolved(table, chosen)));
    }
    List<List<String>> values = chosen.stream().map(Partition::values).toList();
    List<Partition> inherited = folders.view.inherited(table, values);
    List<PartitionFiles> files = new ArrayList<>();
    if (!inherited.isEmpty()) {
      files.addAll(
          below.files(
              table.isTransactional()
                  ? reading(handle, withWriteIdsOfBase(table), inherited)
                  : reading(handle, table, resolved(table, inherited))));
    }
    if (table.isPartitioned()) {
      files.addAll(below.files(reading(handle, table, folders.real.findPartitions(table, values))));
    } else if (inherited.isEmpty()) {
      files.addAll(below.files(handle));
    }
    return files;
  }

  @Override
  public TableWriter writer(Target.IntoTable target, int id, FilePlan files) {
    Table table = folders.checked(target.table());
    boolean appends = target.mode() == Target.Mode.APPEND;
    if (appends && target.dynamicColumns().isEmpty()) {
      new Preparations(folders).needRows(table, List.of(target.staticValues()));
    }
    return new ShadowWriter(below.writer(target, id, files), table, appends, folders);
  }

  @Override
  public RowChanges changes(Table table) {
    return new Changes(below.changes(table), this);
  }

  @Override
  public List<ScanField> virtualColumns(Table table) {
    return below.virtualColumns(table);
  }

  /** A Metastore would not let production drop a table that a materialized view names. */
  @Override
  public boolean recordsSources() {
    return false;
  }

  @Override
  public SourceVersions versionRead(Table table) {
    return below.versionRead(table);
  }

  @Override
  public CommitAttempts.Verdict settle(TableName table, String evidence) {
    return below.settle(table, evidence);
  }

  @Override
  public boolean skipsFiles() {
    return below.skipsFiles();
  }

  @Override
  public boolean numbersColumns() {
    return below.numbersColumns();
  }

  @Override
  public Table version(Table table, TableVersion version) {
    return below.version(table, version);
  }

  @Override
  public RowArrangement arrangement(Target.IntoTable target) {
    return below.arrangement(target);
  }

  @Override
  public Optional<Compactor> compactor(Table table) {
    return below.compactor(table);
  }

  @Override
  public boolean deletesWholeFiles(Table table, ScanFilter rows) {
    return below.deletesWholeFiles(table, rows);
  }

  /** Commands are held by {@link ShadowEffects}. */
  @Override
  public TableData data(Table table, PendingChanges changes) {
    return below.data(table, changes);
  }

  @Override
  public void redefine(Table changed, Map<String, String> renamed, PendingChanges changes) {
    below.redefine(changed, renamed, changes);
  }

  private List<Partition> chosen(TableHandle handle) {
    Table table = handle.table();
    if (!table.isPartitioned()) {
      return List.of(new Partition(List.of(), table.storage(), Map.of()));
    }
    return handle.partitions() != null
        ? handle.partitions()
        : folders.view.partitions(table, values -> true);
  }

  private List<Partition> resolved(Table table, List<Partition> partitions) {
    return partitions.stream()
        .map(
            each ->
                each.withStorage(
                    each.storage()
                        .withLocation(folders.resolveFor(table, each.storage().location()))))
        .toList();
  }

  private Table withWriteIdsOfBase(Table table) {
    return table.withName(
        folders
            .view
            .base(table)
            .orElseThrow(
                () ->
                    ErrorCode.UNKNOWN_TABLE.raise(
                        Inheritance.of(table).base(), ", whose rows " + table.name() + " shows"))
            .name());
  }

  /** Without the inheritance, which would otherwise travel with each split. */
  private static TableHandle reading(TableHandle handle, Table table, List<Partition> partitions) {
    Table bare = table.withProperties(Inheritance.withoutAny(table.properties()));
    return table.isPartitioned()
        ? new TableHandle(bare, handle.properties(), partitions, handle.filter())
        : new TableHandle(
            bare.withStorage(partitions.get(0).storage()),
            handle.properties(),
            null,
            handle.filter());
  }

  /** UPDATE, DELETE and MERGE need a copy of each partition that they read. */
  private record Changes(RowChanges below, ShadowLayout layout) implements RowChanges {
    @Override
    public ChangeRules rules(Set<RowAction> actions) {
      return below.rules(actions);
    }

    @Override
    public ChangeArrangement arrangement(Target.Changes target) {
      return below.arrangement(target);
    }

    @Override
    public TableWriter writer(
        Target.Changes target, List<PartitionFiles> scanned, int id, FilePlan files) {
      Table table = layout.folders.checked(target.table());
      Set<List<@Nullable Object>> read =
          scanned.stream().map(PartitionFiles::values).collect(Collectors.toSet());
      new Preparations(layout.folders)
          .needRows(
              table,
              table.isPartitioned()
                  ? layout.partitions(table, read::contains).stream()
                      .map(Partition::values)
                      .toList()
                  : List.of(List.of()));
      return new ShadowWriter(
          below.writer(target, scanned, id, files), table, true, layout.folders);
    }
  }
}
