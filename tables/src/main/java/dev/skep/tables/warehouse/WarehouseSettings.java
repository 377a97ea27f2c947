package dev.skep.tables.warehouse;

import dev.skep.exec.setting.Setting;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.Locations;
import dev.skep.semantic.catalog.PartitionNames;
import java.nio.file.Path;

/** Where the warehouse and its catalog are. These are read once, when a session starts. */
public final class WarehouseSettings {
  public static final Setting<String> DIRECTORY =
      Setting.text(
              "hive.metastore.warehouse.dir",
              "",
              "Where managed tables lie; empty for ~/.skep/warehouse on the local disk.")
          .alsoNamed("metastore.warehouse.dir");

  public static final Setting<String> CATALOG_DIRECTORY =
      Setting.text(
          "skep.catalog.dir",
          "",
          "The local folder of the embedded catalog, the locks and the journal; empty for .skep in a"
              + " local warehouse, or a folder under ~/.skep/catalogs for any other.");

  public static final Setting<String> METASTORE_URIS =
      Setting.text("hive.metastore.uris", "", "A Hive Metastore to use as the catalog.");

  private WarehouseSettings() {}

  static String location(Settings settings) {
    String directory = settings.get(DIRECTORY);
    return directory.isEmpty()
        ? Locations.local(userFolder().resolve("warehouse").toString())
        : Locations.qualify(directory, settings);
  }

  static Path catalogDirectory(Settings settings) {
    String chosen = settings.get(CATALOG_DIRECTORY);
    if (!chosen.isEmpty()) {
      return Locations.toLocalPath(chosen).toAbsolutePath();
    }
    String identity = identity(settings);
    return Locations.isLocal(identity)
        ? Locations.toLocalPath(identity).resolve(".skep")
        : userFolder().resolve("catalogs").resolve(PartitionNames.escape(identity));
  }

  /** What all sessions of one catalog have in common: the Metastore, or else the location. */
  static String identity(Settings settings) {
    String metastore = settings.get(METASTORE_URIS).strip();
    return metastore.isEmpty() ? location(settings) : metastore;
  }

  private static Path userFolder() {
    return Path.of(System.getProperty("user.home"), ".skep");
  }
}
