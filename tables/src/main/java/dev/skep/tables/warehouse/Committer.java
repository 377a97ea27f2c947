package dev.skep.tables.warehouse;

import dev.skep.exec.error.Warnings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.Locations;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.TableLocations;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.catalog.embedded.SessionCatalog;
import dev.skep.semantic.transaction.TransactionalCatalog;
import dev.skep.tables.commit.Commit;
import dev.skep.tables.commit.FileChange;
import dev.skep.tables.commit.Journal;
import dev.skep.tables.commit.Locks;
import dev.skep.tables.commit.PendingMark;
import dev.skep.tables.commit.RecoveryContext;
import dev.skep.tables.files.FilePlan;
import dev.skep.tables.files.ProtectedDirectories;
import dev.skep.tables.iceberg.IcebergSession;
import dev.skep.tables.layout.LayoutOverlay;
import dev.skep.tables.transaction.StatementTransaction;
import dev.skep.tables.transaction.TemporaryWriteIds;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;

/** Joins the journal to one session's catalog. */
final class Committer implements AutoCloseable {
  private final SessionCatalog catalog;
  private final LayoutOverlay overlay;
  private final Path home;
  private final Journal journal;

  private final TemporaryTables temporaryTables;

  /** Of the file systems that this session uses anyway. Any other might not answer. */
  private final Set<String> roots = ConcurrentHashMap.newKeySet();

  /** Of the latest statement. */
  private volatile RecoveryContext context;

  Committer(TransactionalCatalog shared, Settings settings, LayoutOverlay overlay) {
    this.overlay = overlay;
    String warehouse = WarehouseSettings.location(settings);
    this.catalog =
        new SessionCatalog(shared, warehouse, this::beforeLookUp, new IcebergSession(settings));
    this.home = WarehouseSettings.catalogDirectory(settings);
    this.context = new RecoveryContext(settings, () -> false, note -> {}, new Warnings(false));
    this.journal = new Journal(home, WarehouseSettings.identity(settings), shared);
    this.temporaryTables =
        new TemporaryTables(catalog, new TemporaryWriteIds(), journal.begin(settings), warehouse);
    roots.add(Locations.root(warehouse));
    roots.add(Locations.root(Locations.local("/")));
  }

  SessionCatalog catalog() {
    return catalog;
  }

  LayoutOverlay overlay() {
    return overlay;
  }

  Journal journal() {
    return journal;
  }

  TemporaryTables temporaryTables() {
    return temporaryTables;
  }

  StatementTransaction transactionFor(
      AnalyzedStatement statement, Commit commit, Settings settings, BooleanSupplier stopsWaiting) {
    return new StatementTransaction(
        journal::transactions,
        temporaryTables.writeIds(),
        commit,
        statement,
        settings,
        stopsWaiting);
  }

  ProtectedDirectories protectedDirectories(Set<String> databases, Settings settings) {
    return new ProtectedDirectories(catalog, Locations.local(home.toString()), databases, settings);
  }

  /** Begins a statement, which recovers in passing what nobody has asked for. */
  void prepareFor(RecoveryContext statement) {
    context = statement;
    sweep();
  }

  /** Recovers what a statement has locked, and tells whether its tables may have changed. */
  boolean recoverFor(LockPlan locks) {
    boolean changed = !locks.resources().isEmpty() && journal.recover(locks::needs, context);
    if (roots.addAll(
        locks.resources().stream().map(Locations::root).filter(root -> !root.isEmpty()).toList())) {
      sweep();
    }
    return changed;
  }

  void publish(
      Commit commit,
      Set<String> resources,
      FilePlan files,
      List<CatalogChange> changes,
      Runnable afterEdit,
      Receipt receipt,
      Warnings warnings) {
    for (CatalogChange change : changes) {
      if (change instanceof CatalogChange.PutTable put
          && put.table().temporary()
          && !receipt.keepsTemporaryTables()
          && Locations.isWithin(
              put.table().storage().location(), TableLocations.temporaryTables(catalog))) {
        temporaryTables.deleteWithSession(Set.of(put.table().storage().location()));
      }
    }
    Set<String> held = new TreeSet<>(resources);
    List<FileChange> steps = new ArrayList<>(files.changes());
    Optional<PendingMark> mark = receipt.mark();
    if (mark.isPresent() && !(steps.isEmpty() && changes.isEmpty())) {
      held.add(mark.get().path());
      steps.add(0, FileChange.delete(mark.get().path()));
    }
    commit.publish(
        held,
        steps,
        files.cleared(),
        catalog.lasting(changes),
        () -> {
          catalog.apply(changes);
          afterEdit.run();
        },
        warnings);
    temporaryTables.writeIds().follow(changes);
  }

  /** Finds out how far a dead process's commit came, once that has been finished or undone. */
  Settlement settle(PendingMark mark, RecoveryContext statement) {
    journal.recover(mark.path()::equals, statement);
    Settings settings = statement.settings();
    return Receipt.settle(
        mark,
        (table, evidence) -> {
          try (Locks writer = journal.locks("writer", settings, statement.cancelled())) {
            writer.replaceWith(new TreeMap<>(Map.of(table.toString(), Locks.Mode.EXCLUSIVE)));
            return new TableLayouts(catalog, settings).settle(table, evidence);
          }
        });
  }

  @Override
  public void close() {
    try (journal) {
      temporaryTables.lifetime().close();
    }
  }

  private void sweep() {
    journal.sweep(roots::contains, context);
  }

  /** An interrupted statement may have yet to create the table, or to give back loaded files. */
  private void beforeLookUp(TableName table) {
    journal.tryToRecover(table.toString(), context);
  }
}
