package dev.skep.tables.files;

import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.FileErrors;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.Database;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The directories that a statement must not take along when it empties or removes one above them:
 * those of the catalog, of databases and of other tables. The names of the directories below tell a
 * Metastore, which cannot be searched by location, where to look.
 */
public final class ProtectedDirectories {
  private static final String DATABASE_SUFFIX = ".db";
  private static final int MAX_NAMES = 100;

  private final Catalog catalog;
  private final String catalogLocation;
  private final Set<String> statementDatabases;
  private final Settings settings;

  /** The catalog's answers, by what it was asked: descriptions by real location. */
  private final Map<Set<String>, Map<String, String>> databases = new HashMap<>();

  private final Map<List<Set<String>>, Map<String, String>> tables = new HashMap<>();

  /**
   * @param statementDatabases those of the tables that the statement names
   */
  public ProtectedDirectories(
      Catalog catalog, String catalogLocation, Set<String> statementDatabases, Settings settings) {
    this.catalog = catalog;
    this.catalogLocation = catalogLocation;
    this.statementDatabases = statementDatabases;
    this.settings = settings;
  }

  /**
   * Describes the catalog or a database that lies at or below the directory, or a table below it.
   */
  public Optional<String> firstIn(String directory) {
    String real = real(directory);
    Set<String> below = namesBelow(directory);
    Set<String> likely = new LinkedHashSet<>(List.of(Database.DEFAULT));
    likely.addAll(statementDatabases);
    if (!below.isEmpty() || directory.endsWith(DATABASE_SUFFIX)) {
      likely.add(objectName(Locations.name(directory)));
      likely.addAll(below);
    }
    Optional<String> database =
        firstWithin(databases.computeIfAbsent(likely, this::databases), real);
    return database.isPresent() || below.isEmpty()
        ? database
        : firstWithin(
            tables.computeIfAbsent(List.of(likely, below), asked -> tables(likely, below)),
            Locations.child(real, ""));
  }

  /** Whether the catalog, a database or a table lies at or below the directory. */
  public boolean isOrHoldsAny(String directory) {
    Set<String> names = new LinkedHashSet<>(List.of(objectName(Locations.name(directory))));
    names.addAll(namesBelow(directory));
    Set<String> likely = new LinkedHashSet<>(List.of(Database.DEFAULT));
    likely.addAll(statementDatabases);
    likely.addAll(names);
    return Stream.of(databases(likely), tables(likely, names))
        .anyMatch(places -> firstWithin(places, real(directory)).isPresent());
  }

  /** The names of the nearest directories below, apart from partitions' and hidden ones. */
  private Set<String> namesBelow(String directory) {
    Volume volume = Volume.of(directory, settings);
    Set<String> names = new LinkedHashSet<>();
    Deque<String> unlisted = new ArrayDeque<>(List.of(directory));
    for (int seen = 0; !unlisted.isEmpty() && seen < MAX_NAMES; ) {
      for (FileEntry entry : volume.list(unlisted.remove())) {
        String name = entry.name();
        if (entry.directory()
            && !Locations.isHidden(name)
            && !name.contains("=")
            && seen++ < MAX_NAMES) {
          names.add(objectName(name));
          unlisted.add(entry.path());
        }
      }
    }
    return names;
  }

  private Map<String, String> databases(Set<String> likely) {
    Map<String, String> found = new LinkedHashMap<>(Map.of(real(catalogLocation), "the catalog"));
    catalog
        .databasesByLocation(likely)
        .forEach((location, name) -> found.put(real(location), "the database " + name));
    return found;
  }

  private Map<String, String> tables(Set<String> likelyDatabases, Set<String> likelyTables) {
    Map<String, String> found = new TreeMap<>();
    catalog
        .tableLocations(likelyDatabases, likelyTables)
        .forEach(each -> found.put(real(each.location()), "the table " + each.table()));
    return found;
  }

  private static String objectName(String directoryName) {
    String name = directoryName.toLowerCase(Locale.ROOT);
    return name.endsWith(DATABASE_SUFFIX)
        ? name.substring(0, name.length() - DATABASE_SUFFIX.length())
        : name;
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
