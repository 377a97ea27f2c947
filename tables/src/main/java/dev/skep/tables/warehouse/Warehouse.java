package dev.skep.tables.warehouse;

import dev.skep.exec.error.Warning;
import dev.skep.exec.extension.HiveClasses;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.catalog.embedded.ScratchCatalog;
import dev.skep.semantic.catalog.embedded.SessionCatalog;
import dev.skep.semantic.catalog.embedded.SqliteCatalog;
import dev.skep.semantic.transaction.TransactionalCatalog;
import dev.skep.tables.commit.PendingMark;
import dev.skep.tables.commit.RecoveryContext;
import dev.skep.tables.iceberg.IcebergSession;
import dev.skep.tables.layout.LayoutOverlay;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One session's hold on the catalog and the files under it. */
public final class Warehouse implements AutoCloseable {
  private final SessionCatalog catalog;

  /** Null in a scratch warehouse. */
  private final @Nullable Committer committer;

  /** Open only to be recovered; see {@link FormerJournals}. */
  private final List<Committer> former = new ArrayList<>();

  private final Set<Warning> told = new HashSet<>();

  private Warehouse(SessionCatalog catalog, @Nullable Committer committer) {
    this.catalog = catalog;
    this.committer = committer;
  }

  /** Opens or creates the warehouse. */
  public static Warehouse open(Settings settings) {
    return open(settings, LayoutOverlay.NONE);
  }

  /** The same, with something between its transactions and the tables' layouts. */
  public static Warehouse open(Settings settings, LayoutOverlay overlay) {
    CatalogChoice.check(settings);
    Committer committer = new Committer(sharedCatalog(settings), settings, overlay);
    Warehouse warehouse = new Warehouse(committer.catalog(), committer);
    try {
      FormerJournals.of(settings).forEach(each -> warehouse.former.add(committer(each)));
      return warehouse;
    } catch (RuntimeException e) {
      warehouse.close();
      throw e;
    }
  }

  /** A warehouse whose catalog changes only in memory and whose files never do. */
  public static Warehouse scratch(Settings settings) {
    String location = WarehouseSettings.location(settings);
    Catalog shared = sharedCatalog(settings);
    if (shared instanceof SqliteCatalog && !Files.exists(catalogFile(settings))) {
      shared = SqliteCatalog.inMemory(location);
    }
    Catalog scratch = new ScratchCatalog(shared, location);
    return new Warehouse(
        new SessionCatalog(scratch, location, name -> {}, new IcebergSession(settings)), null);
  }

  /** The catalog with this session's temporary tables. */
  public Catalog catalog() {
    return catalog;
  }

  /**
   * Takes up a statement's settings, and warns once if they point at another catalog. Then recovers
   * what dead processes have left, as far as that keeps nobody waiting.
   */
  public void prepareFor(RecoveryContext statement) {
    Settings settings = statement.settings();
    CatalogChoice.check(settings).filter(told::add).ifPresent(statement.warnings()::merge);
    catalog.configure(settings);
    if (committer != null) {
      former.forEach(each -> each.prepareFor(statement));
      committer.prepareFor(statement);
    }
  }

  /**
   * Locks what a statement reads and writes. Call it before looking at partitions or files.
   *
   * @param beforePublishing runs before anything changes, and may throw to prevent it. Until then
   *     another thread may close the transaction.
   * @return nothing if a table has changed since the analysis, which must then be repeated
   */
  public Optional<Transaction> begin(
      AnalyzedStatement statement, TaskEnvironment environment, Runnable beforePublishing) {
    return begin(statement, environment, beforePublishing, () -> {}, Receipts.NONE);
  }

  /**
   * The same, for a statement of a script.
   *
   * @param whileLockedOut runs again and again while a lock is waited for
   */
  public Optional<Transaction> begin(
      AnalyzedStatement statement,
      TaskEnvironment environment,
      Runnable beforePublishing,
      Runnable whileLockedOut,
      Receipts receipts) {
    if (committer == null) {
      return Optional.of(
          new ScratchTransaction(
              catalog, statement, new TableLayouts(catalog, environment.settings())));
    }
    for (Committer each : former) {
      if (each.recoverFor(LockPlan.of(statement))) {
        return Optional.empty();
      }
    }
    LockedTransaction transaction =
        new LockedTransaction(
            committer, statement, environment, beforePublishing, whileLockedOut, receipts);
    boolean begun = false;
    try {
      begun = transaction.lock();
      return begun ? Optional.of(transaction) : Optional.empty();
    } finally {
      if (!begun) {
        transaction.close();
      }
    }
  }

  /** Finishes or undoes the commit that a mark belongs to, and tells how far it came. */
  public Settlement settle(PendingMark mark, RecoveryContext statement) {
    return Objects.requireNonNull(committer).settle(mark, statement);
  }

  /** Repeats in this session what another did to its temporary tables, whose files were kept. */
  public void restore(TemporaryChanges kept) {
    Objects.requireNonNull(committer).temporaryTables().restore(kept);
  }

  /** Those whose folders have been deleted behind the session's back. */
  public Set<TableName> lostTemporaryTables(Settings settings) {
    return Objects.requireNonNull(committer).temporaryTables().lost(settings);
  }

  /** Takes kept folders back, so that they go with this session. */
  public void deleteWithSession(Set<String> folders) {
    Objects.requireNonNull(committer).temporaryTables().deleteWithSession(folders);
  }

  /** Deletes the session's temporary tables. */
  @Override
  public void close() {
    try (catalog) {
      for (Committer each : former) {
        try (Catalog unused = each.catalog()) {
          each.close();
        }
      }
      if (committer != null) {
        committer.close();
      }
    }
  }

  private static Committer committer(Settings settings) {
    return new Committer(sharedCatalog(settings), settings, LayoutOverlay.NONE);
  }

  private static TransactionalCatalog sharedCatalog(Settings settings) {
    if (WarehouseSettings.usesMetastore(settings)) {
      return HiveClasses.instantiate(
          "dev.skep.hive.metastore.MetastoreCatalog", TransactionalCatalog.class, settings);
    }
    return SqliteCatalog.at(catalogFile(settings), WarehouseSettings.location(settings));
  }

  private static Path catalogFile(Settings settings) {
    return WarehouseSettings.catalogDirectory(settings).resolve("catalog.db");
  }
}
