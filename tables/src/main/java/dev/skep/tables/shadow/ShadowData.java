package dev.skep.tables.shadow;

import dev.skep.exec.error.Warnings;
import dev.skep.exec.scan.LooseFiles;
import dev.skep.exec.storage.FileEntry;
import dev.skep.semantic.analyzer.PartitionSpec;
import dev.skep.semantic.analyzer.TableData;
import dev.skep.semantic.analyzer.TableHistory;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.IcebergRecord;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.Storage;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableLocations;
import dev.skep.semantic.catalog.TableName;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * What a command under shadow asks of a table's data.
 *
 * @param table as the command names it, which for a new one is production's name
 */
record ShadowData(Table table, ShadowEffects effects) implements TableData {
  @Override
  public void create() {
    Optional<Table> declared = effects.declared(table.name());
    if (declared.isEmpty()) {
      converted().create();
    } else if (isExistingIceberg()) {
      effects.below.data(table).fork(own());
    } else {
      new StandIns(folders())
          .predecessor(table)
          .filter(keeper -> keeper.storage().location().equals(own().storage().location()))
          .ifPresent(keeper -> effects.below.change(new CatalogChange.DropTable(keeper.name())));
      below().create();
    }
  }

  @Override
  public void takeOver(Table other) {
    converted().takeOver(other);
  }

  /** Only a transactional table has anything to check, and that gets no new location. */
  @Override
  public void checkNewLocation(Storage storage) {
    if (table.isTransactional()) {
      throw ShadowPolicy.refusal("a new location for a transactional table");
    }
  }

  @Override
  public void drop(boolean purge) {
    if (!folders().view.isOwn(table)) {
      effects.registry().claim(table.name(), folders().real);
      return;
    }
    Table own = own();
    folders().forget(own.name());
    if (IcebergRecord.is(own)) {
      // Its folder holds all that is its own, whereas its metadata may list production's files.
      effects.below.data(own.withProperties(Map.of(IcebergRecord.PURGE, "true"))).drop(true);
    } else if (StandIns.keepsFiles(own) && !own.temporary() && hasWritten(own)) {
      retire(own);
    } else {
      if (own.isPartitioned()) {
        ShadowFolders.checkWithin(own, folders().real.partitions(own, values -> true));
      }
      below().drop(purge);
    }
  }

  @Override
  public void rename(Table renamed) {
    Table own = own();
    Catalog real = folders().real;
    TableName name = own.temporary() ? renamed.name() : preparations().needName(renamed.name());
    boolean moves =
        own.kind() == Table.Kind.MANAGED
            && !own.temporary()
            && own.storage()
                .location()
                .equals(TableLocations.ofTable(real, own.name(), own.isTransactional()));
    Table moved = own.withName(name);
    if (moves) {
      String location = TableLocations.ofTable(real, name, own.isTransactional());
      moved = moved.withStorage(own.storage().withLocation(location));
    }
    if (!StandIns.keepsFiles(own)) {
      moved = Inheritance.of(own).displaced().storeIn(moved);
    }
    folders().forget(name);
    below().rename(folders().checked(moved));
  }

  @Override
  public void addPartitions(List<Partition> partitions) {
    partitions().add(partitions);
  }

  @Override
  public void dropPartitions(List<Partition> partitions, boolean purge) {
    partitions().drop(values(partitions), purge);
  }

  @Override
  public void renamePartition(Partition partition, List<String> values) {
    below().renamePartition(copied(List.of(partition)).get(0), values);
    partitions().hide(List.of(partition.values()));
  }

  @Override
  public void movePartitions(List<Partition> partitions, Table target) {
    below().movePartitions(copied(partitions), effects.own(target.name()));
    partitions().hide(values(partitions));
  }

  @Override
  public void truncate(PartitionSpec spec) {
    if (table.isPartitioned()) {
      partitions().truncate(spec);
    } else {
      effects.below.data(IcebergRecord.is(table) ? branch() : replaced()).truncate(spec);
    }
  }

  @Override
  public void count(PartitionSpec spec) {
    throw ShadowPolicy.refusal("ANALYZE");
  }

  /** The files always stay where they were. */
  @Override
  public void load(
      List<FileEntry> files, PartitionSpec spec, boolean overwrite, boolean keepSources) {
    Table own = own();
    List<List<String>> values = List.of(spec.completeValues());
    if (!overwrite) {
      preparations().needRows(own, values);
    }
    if (own.isPartitioned()) {
      ShadowFolders.checkWithin(own, folders().real.findPartitions(own, values));
      // An imported partition may have another format than its table.
      own = own.withStorage(table.storage().withLocation(own.storage().location()));
    }
    effects.below.data(own.isPartitioned() ? own : replaced()).load(files, spec, overwrite, true);
  }

  @Override
  public List<FileEntry> files(PartitionSpec spec) {
    if (folders().view.inheritance(table).isNone()) {
      return effects.below.data(table).files(spec);
    }
    LooseFiles loose = new LooseFiles(folders().settings);
    List<Partition> parts =
        table.isPartitioned()
            ? spec.partitions(folders().view)
            : folders().view.allInherited(table);
    return parts.stream()
        .filter(part -> table.view() == null)
        .flatMap(part -> loose.dataFiles(part.storage().location()).stream())
        .toList();
  }

  @Override
  public Optional<List<String>> partitionNames() {
    return effects.below.data(table).partitionNames();
  }

  @Override
  public Drift drift(Predicate<List<String>> test, Warnings warnings) {
    return new ShadowDrift(table, folders()).find(test, warnings);
  }

  @Override
  public TableHistory history() {
    return below().history();
  }

  /** The data of the table in another layout, which takes over files and cannot inherit. */
  private TableData converted() {
    preparations().needAllRows(own());
    Table changed = new StandIns(folders()).altered(table, Inheritance.ended(own()));
    return effects.below.data(folders().checked(changed));
  }

  /** Leaves the written files to a keeper, as dropping an external table leaves its own. */
  private void retire(Table own) {
    String place = Inheritance.of(own).place();
    folders().keeper(place).ifPresent(old -> effects.below.data(folders().checked(old)).drop(true));
    Map<String, String> properties = new TreeMap<>(own.properties());
    properties.put(ShadowFolders.KEEPER, "drop");
    Table keeper =
        own.withName(folders().keeperName(place))
            .withProperties(properties)
            .withConstraints(List.of());
    folders().forget(keeper.name());
    below().rename(Inheritance.ended(keeper));
  }

  private boolean hasWritten(Table own) {
    Inheritance inheritance = Inheritance.of(own);
    return !inheritance.place().isEmpty()
        && !ShadowFolders.isKeeper(own)
        && (own.isPartitioned()
            ? !new LooseFiles(folders().settings).dataFiles(own.storage().location()).isEmpty()
            : inheritance.whole().isEmpty());
  }

  private boolean isExistingIceberg() {
    return IcebergRecord.is(table) && StandIns.adoptsMetadata(table);
  }

  private List<Partition> copied(List<Partition> partitions) {
    preparations().needRows(own(), values(partitions));
    List<Partition> own = folders().real.findPartitions(own(), values(partitions));
    ShadowFolders.checkWithin(own(), own);
    return own;
  }

  /** The command's own reference, which may name a branch. */
  private Table branch() {
    return folders().checked(table);
  }

  private Table replaced() {
    return Inheritance.ended(own());
  }

  private static List<List<String>> values(List<Partition> partitions) {
    return partitions.stream().map(Partition::values).toList();
  }

  private Table own() {
    return effects.own(table.name());
  }

  private TableData below() {
    return effects.below.data(own());
  }

  private ShadowPartitions partitions() {
    return new ShadowPartitions(own(), effects);
  }

  private ShadowFolders folders() {
    return effects.folders;
  }

  private Preparations preparations() {
    return new Preparations(folders());
  }
}
