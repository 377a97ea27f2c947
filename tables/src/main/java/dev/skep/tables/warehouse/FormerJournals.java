package dev.skep.tables.warehouse;

import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import dev.skep.semantic.catalog.PartitionNames;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds the journals that the first release left for a Metastore's files in other folders than
 * today's. It named the folder after the URIs as they were written, always used the catalog hive,
 * and took the embedded catalog unless hive.metastore.uris was set.
 */
final class FormerJournals {
  private FormerJournals() {}

  /** For each such journal, the settings that open the warehouse to which it belongs. */
  static List<Settings> of(Settings settings) {
    if (!WarehouseSettings.usesMetastore(settings)) {
      return List.of();
    }
    Settings hive = settings.with(WarehouseSettings.METASTORE_CATALOG.key(), "");
    List<Settings> former = new ArrayList<>();
    if (settings.get(WarehouseSettings.CATALOG_DIRECTORY).isEmpty()) {
      former.add(settings.with(WarehouseSettings.METASTORE_URIS.key(), ""));
      String servers = WarehouseSettings.identity(hive);
      for (FileEntry folder : list(WarehouseSettings.remoteCatalogs())) {
        if (WarehouseSettings.servers(PartitionNames.unescape(folder.name())).equals(servers)) {
          former.add(hive.with(WarehouseSettings.CATALOG_DIRECTORY.key(), folder.path()));
        }
      }
    } else {
      former.add(hive);
    }
    Path current = WarehouseSettings.catalogDirectory(settings);
    former.removeIf(
        each -> {
          Path folder = WarehouseSettings.catalogDirectory(each);
          return folder.equals(current) || !holdsJournal(folder);
        });
    return former;
  }

  /** Another user's folder, in a warehouse that is shared, is left to that user. */
  private static boolean holdsJournal(Path folder) {
    Path journal = folder.resolve("journal");
    return Files.isWritable(journal) && !list(journal).isEmpty();
  }

  private static List<FileEntry> list(Path folder) {
    String location = Locations.local(folder.toString());
    return Volume.of(location, Settings.EMPTY).list(location);
  }
}
