package dev.skep.tables.shadow;

import dev.skep.exec.scan.LooseFiles;
import dev.skep.exec.storage.Locations;
import dev.skep.semantic.analyzer.PartitionSpec;
import dev.skep.semantic.analyzer.TableData;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.PartitionNames;
import dev.skep.semantic.catalog.Storage;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableColumn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * Changes the partitions of a stand-in. One that lies outside its folder is only noted in its
 * inheritance, and one that it inherits is dropped by hiding it.
 */
record ShadowPartitions(Table table, ShadowEffects effects) {
  /** ADD PARTITION, which takes the files that lie at a partition's location. */
  void add(List<Partition> partitions) {
    Inheritance inheritance = Inheritance.of(table);
    List<Partition> own = new ArrayList<>();
    Map<String, String> borrowed = new TreeMap<>();
    for (Partition partition : partitions) {
      String name = PartitionNames.of(table, partition.values());
      String folder = folderOf(partition, inheritance);
      if (folder.isEmpty() || isOwn(folder)) {
        own.add(
            folder.isEmpty() ? PartitionNames.newPartition(table, partition.values()) : partition);
      } else if (table.isTransactional()) {
        throw ShadowPolicy.refusal("a location for a partition of a transactional table");
      } else {
        borrowed.put(name, folder);
      }
    }
    effects.below.data(table).addPartitions(own);
    note(borrowed);
  }

  /** New definitions, or the partitions that MSCK has found. */
  void put(List<Partition> partitions) {
    List<List<String>> values = partitions.stream().map(Partition::values).toList();
    Map<List<String>, Partition> inherited = new HashMap<>();
    view().inherited(table, values).forEach(each -> inherited.put(each.values(), each));
    List<Partition> own = new ArrayList<>();
    Map<String, String> borrowed = new TreeMap<>();
    List<Partition> changed = new ArrayList<>();
    for (Partition partition : partitions) {
      Storage storage = partition.storage();
      Partition old = inherited.get(partition.values());
      if (isOwn(storage.location())) {
        own.add(partition);
      } else if (old != null && old.storage().location().equals(storage.location())) {
        changed.add(partition);
      } else if (table.isTransactional()) {
        throw ShadowPolicy.refusal("a location for a partition of a transactional table");
      } else {
        borrowed.put(PartitionNames.of(table, partition.values()), storage.location());
      }
    }
    if (!changed.isEmpty()) {
      redefineInherited(changed, inherited);
    }
    if (!own.isEmpty()) {
      effects.below.change(new CatalogChange.PutPartitions(table.name(), own));
    }
    dropOwn(borrowed.keySet().stream().map(Inheritance::values).toList(), true);
    note(borrowed);
  }

  void drop(List<List<String>> values, boolean purge) {
    dropOwn(values, purge);
    hide(values);
  }

  void hide(List<List<String>> values) {
    if (!Inheritance.of(table).isNone()) {
      Map<String, String> dropped = new TreeMap<>();
      values.forEach(each -> dropped.put(PartitionNames.of(table, each), Inheritance.DROPPED));
      note(dropped);
    }
  }

  /** An inherited partition is emptied by getting an empty one of the table's own. */
  void truncate(PartitionSpec spec) {
    List<List<String>> values = spec.partitions(view()).stream().map(Partition::values).toList();
    List<Partition> own = view().real().findPartitions(table, values);
    ShadowFolders.checkWithin(table, own);
    TableData data = effects.below.data(table);
    if (!own.isEmpty()) {
      data.truncate(spec);
    }
    data.addPartitions(
        view().inherited(table, values).stream()
            .map(each -> PartitionNames.newPartition(table, each.values()))
            .toList());
  }

  /** Empty for a new, empty partition in the table's own folder. */
  private String folderOf(Partition partition, Inheritance inheritance) {
    String location = partition.storage().location();
    if (table.view() != null || (!isOwn(location) && effects.folders.isOwn(location))) {
      return "";
    } else if (!isOwn(location)) {
      return location;
    }
    String name = PartitionNames.of(table, partition.values());
    boolean emptied = inheritance.borrowed().containsKey(name) && !StandIns.keepsFiles(table);
    if (emptied
        || table.isTransactional()
        || !new LooseFiles(effects.folders.settings).matches(location).isEmpty()) {
      return location;
    }
    String rest = location.substring(table.storage().location().length());
    return inheritance.whole().map(whole -> whole + rest).orElse(location);
  }

  /** CASCADE over years of partitions must not copy them. */
  private void redefineInherited(List<Partition> changed, Map<List<String>, Partition> before) {
    List<TableColumn> columns = table.storage().columns();
    boolean cascades =
        changed.size() == view().allInherited(table).size()
            && changed.stream()
                .allMatch(
                    each ->
                        each.storage()
                            .equals(
                                Objects.requireNonNull(before.get(each.values()))
                                    .storage()
                                    .withColumns(columns)));
    if (cascades) {
      effects.store(Inheritance.of(table).afterCascade().storeIn(table), Map.of());
    } else {
      new Preparations(effects.folders)
          .needRows(table, changed.stream().map(Partition::values).toList());
    }
  }

  private void dropOwn(List<List<String>> values, boolean purge) {
    List<Partition> own = view().real().findPartitions(table, values);
    ShadowFolders.checkWithin(table, own);
    if (own.isEmpty()) {
      return;
    } else if (StandIns.keepsFiles(table)) {
      effects.below.change(new CatalogChange.DropPartitions(table.name(), values));
    } else {
      effects.below.data(table).dropPartitions(own, purge);
    }
  }

  private void note(Map<String, String> folders) {
    if (!folders.isEmpty()) {
      Table now = effects.own(table.name());
      effects.store(Inheritance.of(now).with(folders).storeIn(now), Map.of());
    }
  }

  private boolean isOwn(String folder) {
    return table.view() != null || Locations.isWithin(folder, table.storage().location());
  }

  private ShadowCatalog view() {
    return effects.folders.view;
  }
}
