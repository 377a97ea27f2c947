package dev.skep.tables.warehouse;

import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.Warning;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.Locations;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.plan.Target;
import dev.skep.semantic.transaction.CompactionRequest;
import dev.skep.tables.commit.Locks;
import dev.skep.tables.files.ProtectedDirectories;
import dev.skep.tables.transaction.Cleaner;
import dev.skep.tables.transaction.CompactionRun;
import dev.skep.tables.transaction.StatementTransaction;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Chooses when a statement cleans its transactional tables. The embedded catalog has no service for
 * that, so each write does what is due. With a Metastore, only a compaction does.
 *
 * @param dataLocks which the statement no longer needs after its commit
 */
record Upkeep(
    AnalyzedStatement statement,
    StatementTransaction transaction,
    TableLayouts layouts,
    Catalog catalog,
    Locks dataLocks,
    Settings settings,
    Warnings warnings) {
  /** A Metastore refuses a compaction while one of the same writes waits to be cleaned after. */
  void beforeCompacting(CompactionRun compaction) {
    if (compaction.request().waits() && hasOwnCleaner(compaction.table())) {
      clean(compaction.table(), List.of());
    }
  }

  /**
   * A Metastore gets a rename as a drop and an add, and forgets a dropped partition's aborted
   * writes. Their folders would then be read.
   */
  void beforeRenaming(List<CatalogChange> changes) {
    for (Table table : tables()) {
      for (CatalogChange change : changes) {
        if (change instanceof CatalogChange.DropPartitions old) {
          cleaner(table)
              .ifPresent(
                  cleaner ->
                      catalog
                          .findPartitions(table, old.values())
                          .forEach(
                              each -> cleaner.deleteObsolete(each, transaction.snapshot(table))));
        }
      }
    }
  }

  /** The statement must still hold the lock that keeps other commits off its tables. */
  void afterCommit() {
    boolean compacted = statement.operation().equals(CompactionRequest.OPERATION);
    for (Table table : tables()) {
      if (compacted && table.temporary()) {
        clean(table, table.isPartitioned() ? catalog.partitionValues(table) : List.of(List.of()));
      } else if (compacted || !hasOwnCleaner(table)) {
        clean(table, isOverwritten(table) ? transaction.written(table) : List.of());
      }
    }
  }

  private void clean(Table table, Collection<List<String>> partitions) {
    List<String> names = LockPlan.names(Entity.of(table));
    try {
      cleaner(table)
          .ifPresent(
              each -> each.clean(partitions, () -> dataLocks.tryReplaceWithExclusive(names)));
    } catch (SkepException e) {
      warnings.merge(new Warning("old files could not be deleted", 1, e.detail()));
    }
  }

  private Optional<Cleaner> cleaner(Table table) {
    String home = Locations.local(WarehouseSettings.catalogDirectory(settings).toString());
    ProtectedDirectories others =
        new ProtectedDirectories(catalog, home, Set.of(table.name().database()), settings);
    return layouts
        .of(table)
        .compactor(table)
        .map(compactor -> new Cleaner(table, compactor, catalog, others, transaction, settings));
  }

  private boolean hasOwnCleaner(Table table) {
    return !table.temporary() && transaction.store().grantsLocks();
  }

  private boolean isOverwritten(Table table) {
    return statement.targets().stream()
        .anyMatch(
            target ->
                target instanceof Target.IntoTable into
                    && into.mode() == Target.Mode.OVERWRITE
                    && into.table().name().equals(table.name()));
  }

  private List<Table> tables() {
    return statement.outputs().stream()
        .flatMap(output -> Stream.ofNullable(output.table()))
        .filter(Table::isTransactional)
        .distinct()
        .toList();
  }
}
