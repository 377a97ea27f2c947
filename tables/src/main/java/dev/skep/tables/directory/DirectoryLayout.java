package dev.skep.tables.directory;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.format.TableFile;
import dev.skep.exec.scan.Formats;
import dev.skep.exec.scan.SerDeDescriptor;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.StoreListing;
import dev.skep.exec.storage.Volume;
import dev.skep.exec.type.Field;
import dev.skep.exec.write.BucketLayout;
import dev.skep.exec.write.FileSink;
import dev.skep.semantic.analyzer.TableData;
import dev.skep.semantic.catalog.Bucketing;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.Constraint;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.Storage;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableColumn;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.plan.TableHandle;
import dev.skep.semantic.plan.Target;
import dev.skep.semantic.storage.EffectiveStorage;
import dev.skep.semantic.storage.SparkTable;
import dev.skep.tables.files.FilePlan;
import dev.skep.tables.layout.PartitionFiles;
import dev.skep.tables.layout.PendingChanges;
import dev.skep.tables.layout.RowArrangement;
import dev.skep.tables.layout.RowChanges;
import dev.skep.tables.layout.TableLayout;
import dev.skep.tables.layout.TableWriter;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A table or partition is the visible files under its directory, which is listed only once. */
public final class DirectoryLayout implements TableLayout {
  private final Catalog catalog;
  private final Settings settings;
  private final Map<String, List<TableFile>> listings = new HashMap<>();
  private final Map<TableName, List<Partition>> allPartitions = new HashMap<>();

  private final Map<Declaration, List<Field>> decidedColumns = new HashMap<>();

  private record Declaration(StorageFormat format, List<Field> columns) {}

  public DirectoryLayout(Catalog catalog, Settings settings) {
    this.catalog = catalog;
    this.settings = settings;
  }

  @Override
  public List<Partition> partitions(Table table, Predicate<List<@Nullable Object>> test) {
    ZoneId zone = settings.get(CoreSettings.TIME_ZONE);
    return catalog.partitions(table, values -> test.test(Partition.box(table, values, zone)));
  }

  @Override
  public List<PartitionFiles> files(TableHandle handle) {
    if (handle.table().isPartitioned()) {
      listInBulk(handle);
    }
    return files(
        handle, (values, storage) -> listings.computeIfAbsent(storage.location(), this::list));
  }

  /**
   * @param lister finds the files of a partition, given its values and its storage
   */
  public List<PartitionFiles> files(
      TableHandle handle, BiFunction<List<String>, Storage, List<TableFile>> lister) {
    Table table = handle.withOwnProperties();
    if (!table.isPartitioned()) {
      return List.of(
          describe(table, table.storage(), List.of(), lister.apply(List.of(), table.storage())));
    }
    ZoneId zone = settings.get(CoreSettings.TIME_ZONE);
    return chosen(handle).stream()
        .map(
            each ->
                describe(
                    table,
                    each.storage(),
                    Partition.box(table, each.values(), zone),
                    lister.apply(each.values(), each.storage())))
        .toList();
  }

  @Override
  public RowArrangement arrangement(Target.IntoTable target) {
    return new RowArrangement(buckets(target.table()), target.dynamicColumns().size());
  }

  @Override
  public TableWriter writer(Target.IntoTable target, int id, FilePlan files) {
    return inserter(target, id, files);
  }

  InsertWriter inserter(Target.IntoTable target, int id, FilePlan files) {
    return new InsertWriter(
        target, new SinkFiles(sink(target, id, files), files, settings), catalog);
  }

  /** What stages an insert's files, if the table can be written. */
  public FileSink sink(Target.IntoTable target, int id, FilePlan files) {
    Table table = target.table();
    Storage storage = table.storage();
    if (target.mode() == Target.Mode.CREATE
        && !Volume.of(storage.location(), settings).dataFiles(storage.location()).isEmpty()) {
      throw ErrorCode.INVALID_PATH.raise(
          storage.location(),
          "it holds files, and CREATE TABLE AS SELECT needs an empty directory");
    }
    SparkTable.checkWritable(table);
    checkWritable(table.effectiveFormat(storage));
    List<String> names = target.columnNames().subList(0, storage.columns().size());
    return new FileSink(
        id,
        target.name(),
        files.stagingDirectory(storage.location()),
        table.effectiveFormat(storage),
        storage.writtenSchema(),
        target.dynamicColumns().stream().map(TableColumn::field).toList(),
        buckets(table),
        table.enabledConstraints(Constraint.Kind.NOT_NULL).stream()
            .map(constraint -> names.indexOf(constraint.columns().get(0)))
            .filter(index -> index >= 0)
            .toList());
  }

  /** Begins INSERT OVERWRITE DIRECTORY, whose files lie like a table's. */
  public TableWriter writer(Target.IntoDirectory target, int id, FilePlan files) {
    String location = target.location();
    checkWritable(target.format());
    files.checkReplaceable(location);
    FileSink sink =
        new FileSink(
            id,
            location,
            files.stagingDirectory(location),
            target.format(),
            target.schema(),
            List.of(),
            null,
            List.of());
    return new FolderWriter(location, new SinkFiles(sink, files, settings));
  }

  public TableWriter writer(Target.IntoExport target, int id, FilePlan files) {
    return new ExportWriter(target, writer(target.files(), id, files), files);
  }

  @Override
  public RowChanges changes(Table table) {
    return new DirectoryChanges(table, this, settings);
  }

  /** Refuses to replace the files of a partition in whose directory others lie. */
  public void checkHoldsNoOther(Table table, Partition partition) {
    PartitionDirectories.checkHoldsNoOther(catalog, table, partition);
  }

  List<@Nullable Object> boxed(Table table, List<String> values) {
    return Partition.box(table, values, settings.get(CoreSettings.TIME_ZONE));
  }

  @Override
  public TableData data(Table table, PendingChanges changes) {
    return new DirectoryData(table, catalog, settings, changes);
  }

  /** The partitions that a scan of a partitioned table reads. */
  public List<Partition> chosen(TableHandle handle) {
    Table table = handle.table();
    return handle.partitions() != null
        ? handle.partitions()
        : allPartitions.computeIfAbsent(
            table.name(), name -> catalog.partitions(table, values -> true));
  }

  /** Lists the partitions that lie in object stores, where one after the other would take long. */
  private void listInBulk(TableHandle handle) {
    List<String> unlisted =
        chosen(handle).stream()
            .map(each -> each.storage().location())
            .filter(each -> !listings.containsKey(each))
            .toList();
    String root = handle.partitions() == null ? handle.table().storage().location() : null;
    StoreListing.dataFiles(unlisted, root, settings)
        .forEach(
            (location, files) ->
                listings.put(location, files.stream().map(TableFile::plain).toList()));
  }

  /** Before any task runs, and even if there are no rows. */
  private void checkWritable(StorageFormat format) {
    Formats.of(format).checkWritable(format, settings);
  }

  private List<TableFile> list(String location) {
    return Volume.of(location, settings).dataFiles(location).stream()
        .map(TableFile::plain)
        .toList();
  }

  private PartitionFiles describe(
      Table table, Storage storage, List<@Nullable Object> values, List<TableFile> files) {
    if (!table.isPartitioned()) {
      return new PartitionFiles(table.effectiveFormat(storage), storage.schema(), values, files);
    }
    StorageFormat format = EffectiveStorage.ofPartition(table, storage);
    return new PartitionFiles(
        format, columns(format, EffectiveStorage.declaredIn(table, storage)), values, files);
  }

  /** Asking a SerDe is slow, and most partitions are alike. */
  private List<Field> columns(StorageFormat format, List<Field> declared) {
    SerDeDescriptor serDe = SerDeDescriptor.of(format);
    return serDe.decidesColumns()
        ? decidedColumns.computeIfAbsent(
            new Declaration(format, declared), key -> serDe.columns(format, declared, settings))
        : declared;
  }

  private static @Nullable BucketLayout buckets(Table table) {
    Bucketing bucketing = table.storage().bucketing();
    if (bucketing == null) {
      return null;
    }
    List<String> names = table.storage().columns().stream().map(TableColumn::name).toList();
    return new BucketLayout(
        bucketing.count(),
        table.bucketingVersion(),
        bucketing.columns().stream().map(names::indexOf).toList(),
        bucketing.order().stream()
            .map(key -> new BucketLayout.Order(names.indexOf(key.column()), key.ascending()))
            .toList());
  }
}
