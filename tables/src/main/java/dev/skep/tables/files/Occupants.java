package dev.skep.tables.files;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileErrors;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.Database;
import dev.skep.semantic.catalog.TableName;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What would be lost with a directory, though no statement that names the directory means it. */
public final class Occupants {
  private final Catalog catalog;
  private final String catalogLocation;
  private final Settings settings;

  /** By their real locations, each with its description; read when first needed. */
  private @Nullable Map<String, String> databases;

  private @Nullable Map<String, String> tables;

  public Occupants(Catalog catalog, String catalogLocation, Settings settings) {
    this.catalog = catalog;
    this.catalogLocation = catalogLocation;
    this.settings = settings;
  }

  /** The catalog or a database that lies at or below the directory, or a table below it. */
  public Optional<String> of(String directory) {
    String real = real(directory);
    return firstWithin(databases(), real)
        .or(
            () ->
                hasForeignDirectory(directory)
                    ? firstWithin(tables(), Locations.child(real, ""))
                    : Optional.empty());
  }

  /** Reading every table is slow, and needless where all directories are named like partitions. */
  private boolean hasForeignDirectory(String directory) {
    return Volume.of(directory, settings).list(directory).stream()
        .anyMatch(
            entry ->
                entry.directory()
                    && !Locations.isHidden(entry.name())
                    && !entry.name().contains("="));
  }

  private Map<String, String> databases() {
    if (databases == null) {
      databases = new LinkedHashMap<>(Map.of(real(catalogLocation), "the catalog"));
      for (String name : catalog.databaseNames()) {
        Optional<Database> database = catalog.findDatabase(name);
        if (database.isPresent()) {
          databases.put(real(database.get().location()), "the database " + name);
        }
      }
    }
    return databases;
  }

  private Map<String, String> tables() {
    if (tables == null) {
      tables = new LinkedHashMap<>();
      for (String database : catalog.databaseNames()) {
        for (String name : catalog.tableNames(database)) {
          TableName table = new TableName(database, name);
          tables.put(real(location(table)), "the table " + table);
        }
      }
    }
    return tables;
  }

  /** Empty for a view, and for a Metastore's table of a kind that Skep refuses to read. */
  private String location(TableName name) {
    try {
      return catalog.findTable(name).map(table -> table.storage().location()).orElse("");
    } catch (SkepException e) {
      if (e.code() == ErrorCode.CATALOG_FAILED) {
        throw e;
      }
      return "";
    }
  }

  private static Optional<String> firstWithin(Map<String, String> places, String directory) {
    return places.entrySet().stream()
        .filter(place -> Locations.isWithin(place.getKey(), directory))
        .map(place -> place.getValue() + " at " + place.getKey())
        .findFirst();
  }

  private static String real(String location) {
    try {
      return Locations.isLocal(location)
          ? Locations.local(Locations.toLocalPath(location).toFile().getCanonicalPath())
          : location;
    } catch (IOException e) {
      throw FileErrors.unreadable(location, e);
    }
  }
}
