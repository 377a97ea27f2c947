package dev.skep.tables.warehouse;

import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.Warning;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.setting.Settings;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.InsertEvent;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.Storage;
import dev.skep.semantic.catalog.TableName;
import dev.skep.tables.files.FilePlan;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What a Metastore's listeners are told of a commit's files. As in Hive, a new partition gets no
 * event, since they hear of its being added.
 */
final class InsertEvents {
  private final Catalog catalog;
  private final FilePlan files;
  private final Set<InsertEvent> events = new LinkedHashSet<>();

  private InsertEvents(Catalog catalog, FilePlan files) {
    this.catalog = catalog;
    this.files = files;
  }

  /** Call it before the commit, while new partitions can be told from old ones. */
  static InsertEvents of(
      List<CatalogChange> changes, FilePlan files, Catalog catalog, Settings settings) {
    InsertEvents events = new InsertEvents(catalog, files);
    if (settings.get(WarehouseSettings.INSERT_EVENTS)) {
      for (CatalogChange change : changes) {
        if (change instanceof CatalogChange.PutTable put && !put.table().isPartitioned()) {
          events.add(put.table().name(), List.of(), put.table().storage());
        } else if (change instanceof CatalogChange.PutPartitions put) {
          events.addExisting(put.table(), put.partitions());
        }
      }
    }
    return events;
  }

  /**
   * The rows are committed by now, so a failure is only a warning: a second run would add them
   * again.
   */
  void announce(Warnings warnings) {
    try {
      events.forEach(catalog::announce);
    } catch (SkepException e) {
      warnings.merge(
          new Warning("the rows are committed, but an insert event failed", 1, e.detail()));
    }
  }

  private void addExisting(TableName name, List<Partition> partitions) {
    List<List<String>> values = partitions.stream().map(Partition::values).toList();
    Set<List<String>> existing =
        catalog.findTable(name).stream()
            .flatMap(table -> catalog.findPartitions(table, values).stream())
            .map(Partition::values)
            .collect(Collectors.toSet());
    for (Partition partition : partitions) {
      if (existing.contains(partition.values())) {
        add(name, partition.values(), partition.storage());
      }
    }
  }

  private void add(TableName table, List<String> values, Storage storage) {
    // To a listener, rewriting some files is an overwrite that brings the others along.
    Optional<List<String>> rewritten = files.afterRewriting(storage.location());
    List<String> added = rewritten.orElseGet(() -> files.addedTo(storage.location()));
    boolean replace = rewritten.isPresent() || files.isCleared(storage.location());
    if (replace || !added.isEmpty()) {
      events.add(new InsertEvent(table, values, added, replace));
    }
  }
}
