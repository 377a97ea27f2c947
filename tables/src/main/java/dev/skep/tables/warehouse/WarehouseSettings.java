package dev.skep.tables.warehouse;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.setting.Setting;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.ObjectStores;
import dev.skep.semantic.catalog.PartitionNames;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Where the warehouse and its catalog are. A session follows a change of them by SET. */
public final class WarehouseSettings {
  /** The older name of {@link #METASTORE_URIS}, and the one that most sites use. */
  public static final String HIVE_METASTORE_URIS = "hive.metastore.uris";

  /**
   * No setting of a user's: start-up notes here why Hive would use a catalog that Skep cannot see.
   */
  public static final String CATALOG_ELSEWHERE = "skep.internal.catalog.elsewhere";

  /** Hive's own way to the Metastore's database, which Skep does not take. */
  public static final String DATABASE_URL = "javax.jdo.option.ConnectionURL";

  public static final Setting<String> DIRECTORY =
      Setting.text(
              "hive.metastore.warehouse.dir",
              "",
              "Where managed tables lie; empty for ~/.skep/warehouse on the local disk, or for where the Metastore has them.")
          .alsoNamed("metastore.warehouse.dir");

  public static final Setting<String> CATALOG_DIRECTORY =
      Setting.text(
          "skep.catalog.dir",
          "",
          "The local folder of the embedded catalog, the locks and the journal; empty for .skep in a"
              + " local warehouse, or a folder under ~/.skep/catalogs for any other.");

  public static final Setting<String> METASTORE_URIS =
      Setting.text(
              "metastore.thrift.uris",
              "",
              "The servers of a Hive Metastore to use as the catalog, separated by commas.")
          .alsoNamed(HIVE_METASTORE_URIS);

  public static final Setting<String> METASTORE_CATALOG =
      Setting.text(
          "metastore.catalog.default", "hive", "Which of the Metastore's catalogs to use.");

  public static final Setting<Boolean> INSERT_EVENTS =
      Setting.flag(
              "metastore.dml.events",
              false,
              "Tells the Metastore's listeners of the files that a statement adds.")
          .alsoNamed("hive.metastore.dml.events");

  /** The longest name that file systems take. */
  private static final int MAX_FOLDER_NAME = 255;

  private WarehouseSettings() {}

  public static String location(Settings settings) {
    String directory = settings.get(DIRECTORY);
    return directory.isEmpty()
        ? Locations.local(userFolder().resolve("warehouse").toString())
        : Locations.qualify(directory, settings);
  }

  /** Equal for two sets of settings if they mean the same warehouse. */
  public static List<String> address(Settings settings) {
    return List.of(
        settings.get(DIRECTORY),
        settings.get(CATALOG_DIRECTORY),
        servers(settings.get(METASTORE_URIS)),
        usesMetastore(settings) ? otherCatalog(settings).orElse("") : "");
  }

  static boolean usesMetastore(Settings settings) {
    return !servers(settings.get(METASTORE_URIS)).isEmpty();
  }

  /** The Metastore's catalog, unless it is the one that Hive uses by default. */
  static Optional<String> otherCatalog(Settings settings) {
    return Optional.of(settings.get(METASTORE_CATALOG).strip().toLowerCase(Locale.ROOT))
        .filter(name -> !name.isEmpty() && !name.equals(METASTORE_CATALOG.defaultText()));
  }

  /** Each catalog has a folder of its own, so that no journal is replayed on another's tables. */
  public static Path catalogDirectory(Settings settings) {
    String chosen = settings.get(CATALOG_DIRECTORY);
    if (ObjectStores.holds(chosen, settings)) {
      throw ErrorCode.INVALID_SETTING.raise(
          chosen,
          CATALOG_DIRECTORY.key(),
          "an object store has no locks, so this must be a local folder");
    } else if (!chosen.isEmpty()) {
      Path folder = Locations.toLocalPath(chosen).toAbsolutePath();
      return otherCatalog(settings)
          .filter(name -> usesMetastore(settings))
          .map(name -> folder.resolve(folderName("catalog-" + name)))
          .orElse(folder);
    }
    String identity = identity(settings);
    return Locations.isLocal(identity)
        ? Locations.toLocalPath(identity).resolve(".skep")
        : remoteCatalogs().resolve(folderName(identity));
  }

  /** What all sessions of one catalog have in common: the Metastore, or else the location. */
  static String identity(Settings settings) {
    return usesMetastore(settings)
        ? servers(settings.get(METASTORE_URIS)) + otherCatalog(settings).map("#"::concat).orElse("")
        : location(settings);
  }

  /** A list of URIs in the one form that all its orders and spellings have. */
  static String servers(String uris) {
    if (uris.isBlank()) {
      return "";
    }
    return Stream.of(uris.split(","))
        .map(uri -> uri.strip().toLowerCase(Locale.ROOT).replaceFirst("/+$", ""))
        .filter(uri -> !uri.isEmpty())
        .distinct()
        .sorted()
        .collect(Collectors.joining(","));
  }

  /** Holds a folder for each Metastore, and for each warehouse that is not on the local disk. */
  static Path remoteCatalogs() {
    return userFolder().resolve("catalogs");
  }

  private static String folderName(String identity) {
    String name = PartitionNames.escape(identity);
    return name.length() <= MAX_FOLDER_NAME
        ? name
        : UUID.nameUUIDFromBytes(identity.getBytes(StandardCharsets.UTF_8)).toString();
  }

  private static Path userFolder() {
    return Path.of(System.getProperty("user.home"), ".skep");
  }
}
