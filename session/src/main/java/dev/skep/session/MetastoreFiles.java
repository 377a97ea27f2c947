package dev.skep.session;

import dev.skep.exec.storage.FileErrors;
import dev.skep.tables.warehouse.WarehouseSettings;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;

/**
 * The places besides the configuration folders' hive-site.xml from which Hive's client learns of
 * the Metastore. Only the Metastore's keys are taken from them: the rest is meant for a server, or
 * names hooks that Skep does not have.
 */
final class MetastoreFiles {
  /** Each overrides those before it. */
  private static final List<String> NAMES =
      List.of("hive-site.xml", "hivemetastore-site.xml", "metastore-site.xml");

  private static final String URIS = WarehouseSettings.METASTORE_URIS.key();
  private static final String HIVE_URIS = WarehouseSettings.HIVE_METASTORE_URIS;

  private final Map<String, String> values;

  /** What these places gave for metastore.thrift.uris. */
  private Optional<String> ownUris = Optional.empty();

  MetastoreFiles(Map<String, String> values) {
    this.values = values;
  }

  /** Looks in Hive's and Hadoop's own folders for the files that the configuration folders lack. */
  void readElsewhere(List<Path> folders, Map<String, String> environment) {
    List<Path> others = new ArrayList<>();
    folder(environment, "HADOOP_CONF_DIR", "").ifPresent(others::add);
    others.stream()
        .map(hadoop -> hadoop.resolve("core-site.xml"))
        .filter(MetastoreFiles::mentionsMetastore)
        .forEach(this::read);
    folder(environment, "METASTORE_CONF_DIR", "").ifPresent(others::add);
    folder(environment, "METASTORE_HOME", "conf").ifPresent(others::add);
    folder(environment, "HIVE_HOME", "conf").ifPresent(others::add);
    for (String name : NAMES) {
      if (first(folders, name).isEmpty()) {
        first(others, name).ifPresent(this::read);
      }
    }
    if (!values.containsKey(URIS) && !values.containsKey(HIVE_URIS)) {
      // A Hive that merely is installed must not move the embedded catalog's warehouse.
      values.keySet().removeIf(key -> key.endsWith("metastore.warehouse.dir"));
    }
  }

  void readOwnFiles(Path folder) {
    for (String name : NAMES.subList(1, NAMES.size())) {
      first(List.of(folder), name).ifPresent(this::read);
    }
  }

  /** System properties override the files. */
  void finish(Properties system) {
    Map<String, String> given = new HashMap<>();
    system.stringPropertyNames().forEach(key -> given.put(key, system.getProperty(key)));
    take(given);
    // Under the weaker name, so that a script or a flag that sets hive.metastore.uris has its way.
    ownUris
        .filter(
            uris ->
                uris.equals(values.get(URIS)) && uris.equals(values.getOrDefault(HIVE_URIS, uris)))
        .ifPresent(uris -> values.put(HIVE_URIS, values.remove(URIS)));
  }

  private void read(Path file) {
    if (!Files.isReadable(file)) {
      // A server's file often holds its database's password, and is kept from users.
      values.put(WarehouseSettings.CATALOG_ELSEWHERE, file + " may not be read");
      return;
    }
    Map<String, String> site = new HashMap<>();
    SettingFiles.readSite(file, site);
    site.replaceAll((key, value) -> SettingFiles.resolve(value, site, 0));
    take(site);
  }

  private void take(Map<String, String> source) {
    source.forEach(
        (key, value) -> {
          if (key.startsWith("metastore.") || key.startsWith("hive.metastore.")) {
            values.put(key, value);
          } else if (key.equals(WarehouseSettings.DATABASE_URL)) {
            values.put(
                WarehouseSettings.CATALOG_ELSEWHERE,
                "Hive's files set " + key + " but no Metastore server");
          }
        });
    ownUris = Optional.ofNullable(source.get(URIS)).or(() -> ownUris);
  }

  /** Spares most runs a second parse of Hadoop's file. */
  private static boolean mentionsMetastore(Path file) {
    try {
      return Files.isReadable(file)
          && Files.readString(file, StandardCharsets.ISO_8859_1).contains("metastore.");
    } catch (IOException e) {
      throw FileErrors.unreadable(file.toString(), e);
    }
  }

  private static Optional<Path> folder(
      Map<String, String> environment, String variable, String child) {
    return Optional.ofNullable(environment.get(variable))
        .filter(path -> !path.isEmpty())
        .map(path -> Path.of(path, child));
  }

  private static Optional<Path> first(List<Path> folders, String name) {
    return folders.stream().map(folder -> folder.resolve(name)).filter(Files::exists).findFirst();
  }
}
