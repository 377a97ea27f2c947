package dev.skep.tables.acid;

import dev.skep.exec.acid.AcidColumn;
import dev.skep.exec.acid.InsertEncoding;
import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.format.ScanField;
import dev.skep.exec.format.TableFile;
import dev.skep.exec.scan.ValidWriteIds;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.ObjectStores;
import dev.skep.exec.storage.Requests;
import dev.skep.exec.storage.Volume;
import dev.skep.exec.write.FileSink;
import dev.skep.semantic.analyzer.TableData;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.SourceVersions;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.plan.TableHandle;
import dev.skep.semantic.plan.Target;
import dev.skep.tables.directory.DirectoryData;
import dev.skep.tables.directory.DirectoryLayout;
import dev.skep.tables.files.FilePlan;
import dev.skep.tables.layout.Compactor;
import dev.skep.tables.layout.PartitionFiles;
import dev.skep.tables.layout.PendingChanges;
import dev.skep.tables.layout.RowArrangement;
import dev.skep.tables.layout.RowChanges;
import dev.skep.tables.layout.TableLayout;
import dev.skep.tables.layout.TableWriter;
import dev.skep.tables.layout.WriteIds;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A table or partition is a directory of bases, deltas and delete deltas, each named after the
 * writes that it holds. A statement reads those of its snapshot, and writes by adding folders.
 */
public final class AcidLayout implements TableLayout {
  /** Properties of a table's reference with which Hive rebuilds materialized views. */
  private static final List<String> UNSUPPORTED_PROPERTIES =
      List.of("acid.fetch.deleted.rows", "insertonly.fetch.bucketid");

  private final DirectoryLayout directories;
  private final Catalog catalog;
  private final Settings settings;
  private final WriteIds writeIds;
  private final Map<Part, List<TableFile>> listings = new HashMap<>();

  /** By {@link AcidColumn#partitionNumber}. */
  private final List<Part> numbered = new ArrayList<>();

  /** For each directory that the statement has written, whether it overwrote it. */
  private final Map<String, Boolean> overwritten = new HashMap<>();

  /** A partition, or a table that has none. */
  record Part(TableName table, List<String> values, String location) {}

  /** Declared as a TableLayout, so that verifying a caller does not load this class. */
  public static TableLayout of(
      DirectoryLayout directories, Catalog catalog, Settings settings, WriteIds writeIds) {
    return new AcidLayout(directories, catalog, settings, writeIds);
  }

  private AcidLayout(
      DirectoryLayout directories, Catalog catalog, Settings settings, WriteIds writeIds) {
    this.directories = directories;
    this.catalog = catalog;
    this.settings = settings;
    this.writeIds = writeIds;
  }

  @Override
  public List<Partition> partitions(Table table, Predicate<List<@Nullable Object>> test) {
    return directories.partitions(table, test);
  }

  @Override
  public List<PartitionFiles> files(TableHandle handle) {
    for (String key : UNSUPPORTED_PROPERTIES) {
      if (Boolean.parseBoolean(handle.properties().get(key))) {
        throw ErrorCode.UNSUPPORTED.raise("reading a table with " + key);
      }
    }
    Table table = handle.table();
    List<Partition> read =
        table.isPartitioned()
            ? directories.chosen(handle)
            : List.of(new Partition(List.of(), table.storage(), Map.of()));
    List<Part> unlisted =
        read.stream()
            .map(each -> new Part(table.name(), each.values(), each.storage().location()))
            .filter(part -> !listings.containsKey(part))
            .toList();
    list(table, unlisted);
    return directories.files(
        handle,
        (values, storage) ->
            Objects.requireNonNull(
                listings.get(new Part(table.name(), values, storage.location()))));
  }

  @Override
  public List<ScanField> virtualColumns(Table table) {
    return List.of(AcidColumn.ROW_ID.field(), AcidColumn.IS_DELETED.field());
  }

  @Override
  public SourceVersions versionRead(Table table) {
    return new SourceVersions(
        Map.of(table.name().toString(), writeIds.snapshot(table).toHiveText()), Map.of());
  }

  @Override
  public RowArrangement arrangement(Target.IntoTable target) {
    return directories.arrangement(target);
  }

  @Override
  public TableWriter writer(Target.IntoTable target, int id, FilePlan files) {
    return new AcidInsertWriter(target, placement(target, id, files), catalog, writeIds);
  }

  @Override
  public RowChanges changes(Table table) {
    return new AcidChanges(table, this);
  }

  @Override
  public TableData data(Table table, PendingChanges changes) {
    return new AcidData(new DirectoryData(table, catalog, settings, changes), this);
  }

  @Override
  public Optional<Compactor> compactor(Table table) {
    return Optional.of(new AcidCompactor(table, directories, settings));
  }

  AcidPlacement placement(Target.IntoTable target, int id, FilePlan files) {
    Table table = target.table();
    FileSink sink = directories.sink(target, id, files);
    long writeId = writeIds.writeId(table);
    int statement = writeIds.nextStatementId(table);
    FileSink encoded =
        table.isInsertOnly() ? sink : sink.withEncoding(new InsertEncoding(writeId, statement));
    return new AcidPlacement(encoded, files, settings, writeId, statement, overwritten);
  }

  Part part(int partitionNumber) {
    return numbered.get(partitionNumber);
  }

  Catalog catalog() {
    return catalog;
  }

  WriteIds writeIds() {
    return writeIds;
  }

  /** An object store is asked about many partitions at once. */
  private void list(Table table, List<Part> parts) {
    ValidWriteIds ids = writeIds.snapshot(table);
    List<Integer> numbers =
        IntStream.range(numbered.size(), numbered.size() + parts.size()).boxed().toList();
    numbered.addAll(parts);
    Function<Integer, List<TableFile>> lister = number -> list(table, ids, number);
    List<List<TableFile>> found =
        ObjectStores.holds(table.storage().location(), settings)
            ? Requests.map(numbers, settings, lister)
            : numbers.stream().map(lister).toList();
    for (int i = 0; i < parts.size(); i++) {
      listings.put(parts.get(i), found.get(i));
    }
  }

  private List<TableFile> list(Table table, ValidWriteIds ids, int partitionNumber) {
    String location = part(partitionNumber).location();
    Volume volume = Volume.of(location, settings);
    AcidDirectory directory = AcidDirectory.list(location, ids, table.isInsertOnly(), volume);
    AcidFiles files = new AcidFiles(ids, volume);
    return table.isInsertOnly()
        ? files.plainFiles(directory).stream().map(TableFile::plain).toList()
        : files.readings(directory, partitionNumber);
  }
}
