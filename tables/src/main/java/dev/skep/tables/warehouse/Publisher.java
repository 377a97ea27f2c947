package dev.skep.tables.warehouse;

import dev.skep.exec.error.Warnings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.Locations;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.TableLocations;
import dev.skep.semantic.catalog.embedded.ChangeCodec;
import dev.skep.semantic.catalog.embedded.SessionCatalog;
import dev.skep.tables.commit.Commit;
import dev.skep.tables.commit.CommitLog;
import dev.skep.tables.commit.CommitPlan;
import dev.skep.tables.commit.FileChange;
import dev.skep.tables.files.ProtectedDirectories;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** Joins the journal to one session's catalog. */
final class Publisher implements AutoCloseable {
  private final SessionCatalog catalog;
  private final String warehouse;
  private final Path home;
  private final CommitLog log;

  /** Open as long as the session, so that its temporary tables are deleted however it ends. */
  private final Commit temporaryTables;

  Publisher(Catalog shared, SessionCatalog catalog, Settings settings) {
    String location = WarehouseSettings.identity(settings);
    this.catalog = catalog;
    this.warehouse = location;
    this.home = WarehouseSettings.catalogDirectory(settings);
    this.log = new CommitLog(home, edit -> shared.apply(ChangeCodec.decode(edit, location)));
    log.recover(Set.of(), settings);
    this.temporaryTables = log.begin(settings);
  }

  Catalog catalog() {
    return catalog;
  }

  CommitLog log() {
    return log;
  }

  ProtectedDirectories protectedDirectories(Set<String> databases, Settings settings) {
    return new ProtectedDirectories(catalog, Locations.local(home.toString()), databases, settings);
  }

  void publish(
      Commit commit,
      Set<String> resources,
      List<FileChange> files,
      List<CatalogChange> changes,
      Warnings warnings) {
    for (CatalogChange change : changes) {
      if (change instanceof CatalogChange.PutTable put
          && put.table().temporary()
          && Locations.isWithin(
              put.table().storage().location(), TableLocations.temporaryTables(catalog))) {
        temporaryTables.deleteAtEnd(put.table().storage().location());
      }
    }
    byte[] edit = ChangeCodec.encode(catalog.lasting(changes), warehouse);
    commit.publish(new CommitPlan(resources, files, edit), () -> catalog.apply(changes), warnings);
  }

  @Override
  public void close() {
    try (log) {
      temporaryTables.close();
    }
  }
}
