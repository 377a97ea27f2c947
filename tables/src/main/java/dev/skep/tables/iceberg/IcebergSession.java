package dev.skep.tables.iceberg;

import dev.skep.exec.setting.Settings;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.IcebergRecord;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.embedded.SessionCatalog;
import dev.skep.semantic.catalog.embedded.TableDescriber;
import dev.skep.tables.iceberg.catalog.IcebergCatalogs;
import org.jspecify.annotations.Nullable;

/** Lets a session's catalog show Iceberg tables as their metadata defines them. */
public final class IcebergSession implements TableDescriber {
  private volatile Settings settings;

  /** Made for the first Iceberg table, as it brings Iceberg's library. */
  private @Nullable IcebergCatalogs catalogs;

  public IcebergSession(Settings settings) {
    this.settings = settings;
  }

  static IcebergCatalogs catalogsOf(Catalog catalog) {
    return catalog instanceof SessionCatalog own
            && own.describer() instanceof IcebergSession session
        ? session.catalogs()
        : new IcebergCatalogs();
  }

  @Override
  public Table describe(Table record, Catalog catalog) {
    return IcebergRecord.is(record) ? catalogs().describe(record, catalog, settings) : record;
  }

  @Override
  public void configure(Settings changed) {
    settings = changed;
  }

  @Override
  public synchronized void close() {
    if (catalogs != null) {
      catalogs.close();
    }
  }

  private synchronized IcebergCatalogs catalogs() {
    if (catalogs == null) {
      catalogs = new IcebergCatalogs();
    }
    return catalogs;
  }
}
