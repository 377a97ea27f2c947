package dev.skep.tables.acid;

import dev.skep.exec.acid.RowKey;
import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.format.FileSplit;
import dev.skep.exec.format.TableFile;
import dev.skep.exec.format.TableSplit;
import dev.skep.exec.scan.LooseFiles;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.Field;
import dev.skep.exec.write.WholeFiles;
import dev.skep.semantic.analyzer.PartitionSpec;
import dev.skep.semantic.analyzer.TableData;
import dev.skep.semantic.catalog.Bucketing;
import dev.skep.semantic.catalog.Estimates;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.PartitionNames;
import dev.skep.semantic.catalog.Storage;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.plan.TableHandle;
import dev.skep.semantic.transaction.WriteKind;
import dev.skep.tables.directory.DirectoryData;
import dev.skep.tables.directory.Immutability;
import dev.skep.tables.files.Disposal;
import dev.skep.tables.files.FileLoad;
import dev.skep.tables.layout.PartitionFiles;
import dev.skep.tables.layout.WriteIds;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Predicate;

/**
 * What commands do to a transactional table. They run alone, so those that drop or move whole
 * directories do so as for any table.
 */
record AcidData(DirectoryData plain, AcidLayout layout) implements TableData {
  /** Also converts a table that exists, whose files become the originals. */
  @Override
  public void create() {
    Table table = plain.table();
    Optional<Table> before = plain.catalog().findTable(table.name()).filter(table::clashesWith);
    Adoption adoption = adoption(before);
    if (!table.isPartitioned()) {
      adoption.check(table.storage());
    } else if (before.isPresent()) {
      plain
          .catalog()
          .partitions(before.get(), values -> true)
          .forEach(each -> adoption.check(each.storage()));
    }
    plain.create();
  }

  @Override
  public void checkNewLocation(Storage storage) {
    adoption(Optional.of(plain.table())).check(storage);
  }

  @Override
  public void drop(boolean purge) {
    plain.drop(purge);
  }

  @Override
  public void rename(Table renamed) {
    plain.rename(renamed);
  }

  /** As in Hive, the files at a location outside the table are moved into a delta. */
  @Override
  public void addPartitions(List<Partition> partitions) {
    Table table = plain.table();
    Adoption adoption = adoption(Optional.of(table));
    List<Partition> added = new ArrayList<>();
    for (Partition partition : partitions) {
      String location = partition.storage().location();
      if (Locations.isWithin(location, table.storage().location())) {
        adoption.check(partition.storage());
        added.add(partition);
        continue;
      }
      String home = PartitionNames.newPartition(table, partition.values()).storage().location();
      Storage storage = partition.storage().withLocation(home);
      adoption.check(storage);
      added.add(partition.withStorage(storage));
      List<FileEntry> files = Volume.of(location, plain.settings()).dataFiles(location);
      if (!files.isEmpty()) {
        loadInto(home, partition.values(), files, false, false);
      }
    }
    plain.addPartitions(added);
  }

  @Override
  public void dropPartitions(List<Partition> partitions, boolean purge) {
    plain.dropPartitions(partitions, purge);
  }

  @Override
  public void renamePartition(Partition partition, List<String> values) {
    plain.renamePartition(partition, values);
  }

  @Override
  public void movePartitions(List<Partition> partitions, Table target) {
    throw ErrorCode.UNSUPPORTED.raise("EXCHANGE PARTITION with a transactional table");
  }

  @Override
  public void truncate(PartitionSpec spec) {
    Table table = plain.table();
    plain.truncate(spec);
    layout.writeIds().writeId(table);
    List<List<String>> partitions =
        table.isPartitioned()
            ? spec.partitions(plain.catalog()).stream().map(Partition::values).toList()
            : List.of(List.of());
    layout.writeIds().wrote(table, partitions, WriteKind.DELETE);
  }

  @Override
  public void count(PartitionSpec spec) {
    plain.recount(spec, this::measure);
  }

  @Override
  public void load(
      List<FileEntry> files, PartitionSpec spec, boolean overwrite, boolean keepSources) {
    String directory = plain.registerLoad(spec, overwrite);
    if (!overwrite) {
      Immutability.checkAppend(plain.table(), directory, plain.settings());
    }
    loadInto(directory, spec.completeValues(), files, overwrite, keepSources);
  }

  /** Those of the snapshot. A full ACID table's may hold deleted rows. */
  @Override
  public List<FileEntry> files(PartitionSpec spec) {
    Table table = plain.table();
    List<Partition> partitions = table.isPartitioned() ? spec.partitions(plain.catalog()) : null;
    return layout.files(new TableHandle(table, Map.of(), partitions)).stream()
        .flatMap(part -> part.files().stream().map(TableFile::entry))
        .toList();
  }

  @Override
  public Drift drift(Predicate<List<String>> test, Warnings warnings) {
    return plain.drift(test, warnings);
  }

  private Adoption adoption(Optional<Table> before) {
    return new Adoption(
        plain.table(),
        before
            .filter(Table::isTransactional)
            .map(old -> layout.writeIds().snapshot(old).highWatermark())
            .orElse(0L),
        before.filter(Table::isInsertOnly).isPresent(),
        plain.settings());
  }

  private void loadInto(
      String directory,
      List<String> values,
      List<FileEntry> files,
      boolean overwrite,
      boolean keepSources) {
    Table table = plain.table();
    Map<FileEntry, String> names = new HashMap<>();
    for (FileEntry file : files) {
      checkLoadable(file, directory);
      names.put(
          file,
          table.isInsertOnly() ? file.name() : BucketFiles.plainName(bucket(file, names.size())));
    }
    WriteIds ids = layout.writeIds();
    AcidFolder.Kind kind = overwrite ? AcidFolder.Kind.BASE : AcidFolder.Kind.DELTA;
    // A command loads a directory once, and may load more of them than row ids have statements.
    AcidFolder folder = AcidFolder.written(directory, kind, ids.writeId(table), /* statement= */ 0);
    folder.checkIsNew(plain.settings());
    if (overwrite) {
      plain
          .changes()
          .inFiles(plan -> AcidDirectory.checkReplaceable(directory, plan, plain.settings()));
    }
    plain
        .changes()
        .load(
            new FileLoad(files, folder.path(), false, Disposal.of(table), keepSources)
                .named(names));
    ids.wrote(table, List.of(values), overwrite ? WriteKind.UPDATE : WriteKind.INSERT);
  }

  /** Without buckets each loaded file stands for one, so that its row ids start at 0. */
  private int bucket(FileEntry file, int index) {
    Bucketing bucketing = plain.table().storage().bucketing();
    if (bucketing == null) {
      return index % RowKey.MAX_BUCKETS;
    }
    int bucket = BucketFiles.leadingNumber(file).orElse(Integer.MAX_VALUE);
    if (bucket >= Math.min(bucketing.count(), RowKey.MAX_BUCKETS)) {
      throw ErrorCode.INVALID_PATH.raise(
          file.path(), "its name is that of none of the table's " + bucketing.count() + " buckets");
    }
    return bucket;
  }

  /** The files of a transactional table mean nothing without its other folders. */
  private void checkLoadable(FileEntry file, String directory) {
    String parent = Locations.parent(file.path());
    if (Locations.isWithin(file.path(), directory)
        || AcidFolder.parse(new FileEntry(parent, 0, 0, true)).isPresent()) {
      throw ErrorCode.INVALID_PATH.raise(
          file.path(), "it belongs to a transactional table; use INSERT ... SELECT");
    } else if (!plain.table().isInsertOnly() && file.length() > 0) {
      // The reader refuses a file of events, and one that is not ORC.
      List<Field> unused =
          new LooseFiles(plain.settings()).schemaOf(file, plain.table().storage().format());
    }
  }

  private Estimates measure(Storage storage) {
    Table table = plain.table();
    List<Partition> only =
        table.isPartitioned() ? List.of(new Partition(List.of(), storage, Map.of())) : null;
    PartitionFiles part = layout.files(new TableHandle(table, Map.of(), only)).get(0);
    LongAdder rows = new LongAdder();
    for (TableFile file : part.files()) {
      plain.changes().checkNotCancelled();
      FileSplit whole = new FileSplit(file.entry(), 0, file.entry().length());
      try (TaskContext context = TaskContext.standalone(plain.settings())) {
        WholeFiles.read(
            new TableSplit(whole, part.format(), part.schema(), List.of(), file.reading()),
            List.of(),
            context,
            batch -> rows.add(batch.size()));
      }
    }
    return new Estimates(part.files().size(), rows.sum(), part.bytes());
  }
}
