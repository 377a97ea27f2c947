package dev.skep.tables.iceberg.catalog;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.setting.Settings;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.IcebergRecord;
import dev.skep.semantic.catalog.IcebergRecord.Note;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableName;
import dev.skep.tables.layout.CommitAttempts;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.metrics.MetricsReporter;
import org.jspecify.annotations.Nullable;

/** One statement's Iceberg tables. It reads each in the version in which it first loads it. */
public final class IcebergTables {
  private static final MetricsReporter SILENT = report -> {};

  private final IcebergCatalogs catalogs;
  private final Catalog catalog;
  private final Settings settings;
  private final CommitAttempts attempts;
  private final Map<TableName, Loaded> loaded = new HashMap<>();

  private record Loaded(TableOperations operations, TableMetadata first) {}

  public IcebergTables(
      IcebergCatalogs catalogs, Catalog catalog, Settings settings, CommitAttempts attempts) {
    this.attempts = attempts;
    this.catalogs = catalogs;
    this.catalog = catalog;
    this.settings = settings;
  }

  public VolumeIo io(Table table) {
    return new VolumeIo(settings, table.storage().location());
  }

  public Settings settings() {
    return settings;
  }

  public SharedFolders sharedFolders() {
    return new SharedFolders(catalog, settings);
  }

  /** The files of small snapshots that the session has planned lately. */
  public RecentValues<String, List<FileScanTask>> recentFiles() {
    return catalogs.recentFiles;
  }

  /** The table to commit to. It moves on with each commit, and with each attempt at one. */
  public BaseTable load(Table table) {
    return committable(table, loaded(table).operations());
  }

  /** The table in the version that the statement reads. */
  public BaseTable pinned(Table table) {
    return new BaseTable(
        new StaticTableOperations(loaded(table).first(), io(table)),
        table.name().toString(),
        SILENT);
  }

  /** The schema that the statement was analyzed with. */
  public Schema schema(Table table) {
    TableMetadata metadata = loaded(table).first();
    Schema schema =
        metadata
            .schemasById()
            .get(Note.SCHEMA.in(table).map(Integer::valueOf).orElse(metadata.currentSchemaId()));
    if (schema == null) {
      throw ErrorCode.CATALOG_FAILED.raise("the schema of " + table.name() + " has expired");
    }
    return schema;
  }

  /** What scans of this reference to the table read; null if nothing was ever written. */
  public @Nullable Snapshot snapshot(Table table) {
    TableMetadata metadata = loaded(table).first();
    String branch = IcebergRecord.branch(table).orElse(SnapshotRef.MAIN_BRANCH);
    Optional<String> id = Note.SNAPSHOT.in(table);
    if (id.isEmpty() && branch.equals(SnapshotRef.MAIN_BRANCH)) {
      return metadata.currentSnapshot();
    }
    SnapshotRef head = metadata.ref(branch);
    Snapshot snapshot =
        id.isPresent()
            ? metadata.snapshot(Long.parseLong(id.get()))
            : head == null ? null : metadata.snapshot(head.snapshotId());
    if (snapshot == null) {
      throw ErrorCode.INVALID_STATEMENT.raise(
          table.name() + " no longer has " + id.map("the snapshot "::concat).orElse(branch));
    }
    return snapshot;
  }

  /** Begins a new table. The transaction's commit writes its metadata and its record. */
  public Transaction create(Table table) {
    return begin(table, null);
  }

  /** Begins a table that takes the place of a plain one. */
  public Transaction convert(Table plain, Table defined) {
    return begin(defined, plain);
  }

  /** The record for a table whose metadata is there already, if it is. */
  public Optional<Table> findExisting(Table table) {
    MetadataKeeper keeper = keeper(table);
    return IcebergErrors.translating(
        table, () -> keeper.find().map(found -> keeper.record(adopted(table, found), found)));
  }

  /** Making a record changes nothing in the metadata, so it cannot have other properties. */
  private static Table adopted(Table table, TableMetadata metadata) {
    Map<String, String> properties = new HashMap<>(table.properties());
    properties.remove(IcebergRecord.FILE_FORMAT);
    Table bare = table.withProperties(properties);
    Map<String, String> found =
        RecordContents.shown(table.withProperties(Map.of()), metadata).properties();
    RecordContents.ofMetadata(bare)
        .forEach(
            (key, value) -> {
              if (!value.equals(found.get(key))) {
                throw ErrorCode.INVALID_STATEMENT.raise(
                    "the Iceberg table for %s exists; set its property %s with ALTER TABLE"
                        .formatted(table.name(), key));
              }
            });
    return bare;
  }

  /** Records a table of the session's own catalog that begins with another's snapshots. */
  public void fork(Table source, Table copy) {
    MetadataKeeper keeper = keeper(source);
    register(
        IcebergErrors.translating(
            source,
            () ->
                ForkedMetadata.write(
                    keeper.find().orElseThrow(() -> IcebergCatalogs.missing(source)),
                    copy,
                    io(copy))));
  }

  public void register(Table record) {
    attempts.note(
        record.name(),
        () ->
            CommitEvidence.of(
                CommitEvidence.CREATE, keeper(record).find().orElseThrow().uuid(), ""));
    if (!catalog.swapTable(null, record)) {
      throw ErrorCode.ALREADY_EXISTS.raise("Table " + record.name());
    }
  }

  /** Changes a table's metadata, and what only its record holds. */
  public void alter(Table table, Consumer<Transaction> change, UnaryOperator<Table> edit) {
    loaded(table);
    IcebergErrors.running(
        table,
        () -> {
          Transaction transaction =
              committable(table, keeper(table).operations(edit)).newTransaction();
          change.accept(transaction);
          transaction.commitTransaction();
          editRecord(table.name(), edit);
        });
  }

  /**
   * Removes the record. A table that owns its files is also deleted, in any catalog, unless a fork
   * of it needs them.
   */
  public void drop(Table table) {
    Table current = catalog.table(table.name(), null);
    TableMetadata purged =
        current.ownsFiles()
                && Note.SCHEMA.in(current).isPresent()
                && !"false".equalsIgnoreCase(current.properties().get(TableProperties.GC_ENABLED))
                && sharedFolders().fork(current).isEmpty()
            ? loaded(current).first()
            : null;
    attempts.note(
        table.name(),
        () ->
            CommitEvidence.of(
                CommitEvidence.DROP,
                current.properties().get(TableProperties.UUID),
                purged == null ? "" : purged.metadataFileLocation()));
    if (purged != null) {
      IcebergErrors.running(table, () -> keeper(table).drop());
    }
    catalog.apply(List.of(new CatalogChange.DropTable(table.name())));
    if (purged != null) {
      IcebergErrors.running(table, () -> new Purge(purged, io(current)).run());
    }
  }

  /** Whether the metadata is still found when the record has another name. */
  public boolean followsRename(Table table) {
    return keeper(table) instanceof RecordKeeper
        || table.properties().containsKey(RecordContents.FOREIGN_NAME)
        || IcebergCatalogs.BY_LOCATION.equals(table.properties().get(IcebergRecord.CATALOG));
  }

  /** Changes a record without moving it back to older metadata. */
  public void editRecord(TableName name, UnaryOperator<Table> edit) {
    while (true) {
      Table current = catalog.table(name, null);
      Table edited = edit.apply(current);
      if (edited.equals(current)) {
        return;
      }
      MetadataKeeper keeper = keeper(current);
      TableMetadata metadata = keeper.find().orElseThrow(() -> IcebergCatalogs.missing(current));
      if (catalog.swapTable(current, keeper.record(edited, metadata))) {
        return;
      }
    }
  }

  private Transaction begin(Table table, @Nullable Table replaced) {
    return IcebergErrors.translating(
        table,
        () -> {
          MetadataKeeper keeper = catalogs.keeper(table, replaced, catalog, settings);
          Transaction transaction = keeper.create(RecordContents.first(table), replaced);
          attempts.note(
              table.name(), () -> CommitEvidence.ofCreation(transaction, keeper, settings));
          return transaction;
        });
  }

  private BaseTable committable(Table table, TableOperations operations) {
    return new BaseTable(
        new NotedOperations(table.name(), operations, attempts), table.name().toString(), SILENT);
  }

  private MetadataKeeper keeper(Table table) {
    return IcebergErrors.translating(table, () -> catalogs.keeper(table, null, catalog, settings));
  }

  private synchronized Loaded loaded(Table table) {
    return loaded.computeIfAbsent(
        table.name(), name -> IcebergErrors.translating(table, () -> open(table)));
  }

  private Loaded open(Table table) {
    if (Note.NEW.in(table).isPresent()) {
      TableMetadata first = RecordContents.first(table);
      return new Loaded(new StaticTableOperations(first, io(table)), first);
    } else if (Note.SCHEMA.in(table).isEmpty()) {
      catalogs.describeOrFail(table, catalog, settings);
      throw ErrorCode.CATALOG_FAILED.raise("the metadata of " + table.name() + " was unreadable");
    }
    TableOperations operations = keeper(table).operations(UnaryOperator.identity());
    TableMetadata metadata = operations.current();
    String uuid = table.properties().get(TableProperties.UUID);
    if (metadata == null || (uuid != null && !uuid.equals(metadata.uuid()))) {
      throw ErrorCode.CATALOG_FAILED.raise(table.name() + " was dropped during the statement");
    }
    return new Loaded(operations, io(table).checked(metadata));
  }
}
