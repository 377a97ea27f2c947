package dev.skep.tables.warehouse;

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
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One session's hold on the catalog and the files under it. */
public final class Warehouse implements AutoCloseable {
  private final SessionCatalog catalog;

  /** Null in a scratch warehouse. */
  private final @Nullable Publisher publisher;

  private Warehouse(SessionCatalog catalog, @Nullable Publisher publisher) {
    this.catalog = catalog;
    this.publisher = publisher;
  }

  /** Opens or creates the warehouse, and recovers what dead processes left in it. */
  public static Warehouse open(Settings settings) {
    Catalog shared = sharedCatalog(settings);
    SessionCatalog catalog = new SessionCatalog(shared, WarehouseSettings.location(settings));
    return new Warehouse(catalog, new Publisher(shared, catalog, settings));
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
      if (publisher != null) {
        publisher.close();
      }
    }
  }

  private static Catalog sharedCatalog(Settings settings) {
    if (!settings.get(WarehouseSettings.METASTORE_URIS).isBlank()) {
      return HiveClasses.instantiate(
          "dev.skep.hive.metastore.MetastoreCatalog", Catalog.class, settings);
    }
    return SqliteCatalog.at(catalogFile(settings), WarehouseSettings.location(settings));
  }

  private static Path catalogFile(Settings settings) {
    return WarehouseSettings.catalogDirectory(settings).resolve("catalog.db");
  }
}
