package dev.skep.tables.warehouse;

import dev.skep.exec.error.Warning;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.extension.HiveClasses;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.embedded.ScratchCatalog;
import dev.skep.semantic.catalog.embedded.SessionCatalog;
import dev.skep.semantic.catalog.embedded.SqliteCatalog;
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
  private final @Nullable Publisher publisher;

  /** Open only to be recovered; see {@link FormerJournals}. */
  private final List<Warehouse> former = new ArrayList<>();

  private final Set<Warning> told = new HashSet<>();

  private Warehouse(SessionCatalog catalog, @Nullable Publisher publisher) {
    this.catalog = catalog;
    this.publisher = publisher;
  }

  /** Opens or creates the warehouse, and recovers what dead processes left in it. */
  public static Warehouse open(Settings settings) {
    CatalogChoice.check(settings);
    Warehouse warehouse = openAlone(settings);
    try {
      FormerJournals.of(settings).forEach(each -> warehouse.former.add(openAlone(each)));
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
    return new Warehouse(new SessionCatalog(new ScratchCatalog(shared, location), location), null);
  }

  /** The catalog with this session's temporary tables. */
  public Catalog catalog() {
    return catalog;
  }

  /** Takes up a statement's settings, and warns once if they point at another catalog. */
  public void configure(Settings settings, Warnings warnings) {
    CatalogChoice.check(settings).filter(told::add).ifPresent(warnings::merge);
    catalog.configure(settings);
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
    if (publisher == null) {
      return Optional.of(new ScratchTransaction(catalog, statement, environment.settings()));
    }
    for (Warehouse each : former) {
      Objects.requireNonNull(each.publisher)
          .log()
          .recover(LockPlan.of(statement).resources(), environment.settings());
    }
    LockedTransaction transaction =
        new LockedTransaction(publisher, statement, environment, beforePublishing);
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

  /** Deletes the session's temporary tables. */
  @Override
  public void close() {
    try (catalog) {
      former.forEach(Warehouse::close);
      if (publisher != null) {
        publisher.close();
      }
    }
  }

  private static Warehouse openAlone(Settings settings) {
    Catalog shared = sharedCatalog(settings);
    SessionCatalog catalog = new SessionCatalog(shared, WarehouseSettings.location(settings));
    return new Warehouse(catalog, new Publisher(shared, catalog, settings));
  }

  private static Catalog sharedCatalog(Settings settings) {
    if (WarehouseSettings.usesMetastore(settings)) {
      return HiveClasses.instantiate(
          "dev.skep.hive.metastore.MetastoreCatalog", Catalog.class, settings);
    }
    return SqliteCatalog.at(catalogFile(settings), WarehouseSettings.location(settings));
  }

  private static Path catalogFile(Settings settings) {
    return WarehouseSettings.catalogDirectory(settings).resolve("catalog.db");
  }
}
