package dev.skep.semantic.catalog.embedded;

import dev.skep.exec.setting.Settings;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.Database;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.StoredFunction;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.catalog.TablePlace;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A catalog in memory laid over another. Whatever it has claimed hides the base's namesake. */
abstract class OverlayCatalog implements Catalog {
  final Catalog base;
  final Catalog memory;
  final Set<String> claimedDatabases = new HashSet<>();
  final Set<TableName> claimedTables = ConcurrentHashMap.newKeySet();
  final Set<TableName> claimedFunctions = new HashSet<>();

  OverlayCatalog(Catalog base, String warehouse) {
    this.base = base;
    this.memory = SqliteCatalog.inMemory(warehouse);
  }

  @Override
  public List<String> databaseNames() {
    return claimedDatabases.isEmpty()
        ? base.databaseNames()
        : merge(Catalog::databaseNames, claimedDatabases::contains);
  }

  @Override
  public Optional<Database> findDatabase(String name) {
    return (claimedDatabases.contains(name) ? memory : base).findDatabase(name);
  }

  @Override
  public List<String> tableNames(String database) {
    return claimedTables.isEmpty()
        ? base.tableNames(database)
        : merge(
            layer -> layer.tableNames(database),
            name -> claimedTables.contains(new TableName(database, name)));
  }

  @Override
  public Optional<Table> findTable(TableName name) {
    return layerOf(name).findTable(name);
  }

  @Override
  public List<List<String>> partitionValues(Table table) {
    return layerOf(table.name()).partitionValues(table);
  }

  @Override
  public List<Partition> findPartitions(Table table, List<List<String>> values) {
    return layerOf(table.name()).findPartitions(table, values);
  }

  @Override
  public List<String> functionNames(String database) {
    return claimedFunctions.isEmpty()
        ? base.functionNames(database)
        : merge(
            layer -> layer.functionNames(database),
            name -> claimedFunctions.contains(new TableName(database, name)));
  }

  @Override
  public Optional<StoredFunction> findFunction(String database, String name) {
    boolean claimed = claimedFunctions.contains(new TableName(database, name));
    return (claimed ? memory : base).findFunction(database, name);
  }

  @Override
  public Map<String, String> databasesByLocation(Set<String> likelyDatabases) {
    Map<String, String> found = new TreeMap<>(base.databasesByLocation(likelyDatabases));
    found.values().removeAll(claimedDatabases);
    for (String name : claimedDatabases) {
      memory.findDatabase(name).ifPresent(database -> found.put(database.location(), name));
    }
    return found;
  }

  /** A table that is hidden still lies where it does. */
  @Override
  public List<TablePlace> tableLocations(Set<String> likelyDatabases, Set<String> likelyTables) {
    List<TablePlace> found = new ArrayList<>(base.tableLocations(likelyDatabases, likelyTables));
    if (!claimedTables.isEmpty()) {
      found.addAll(memory.tableLocations(likelyDatabases, likelyTables));
    }
    return found;
  }

  @Override
  public String databaseRoot() {
    return claimedDatabases.contains(Database.DEFAULT)
        ? memory.databaseRoot()
        : base.databaseRoot();
  }

  @Override
  public Optional<String> managedLocation(TableName table) {
    return claimedDatabases.contains(table.database())
        ? Optional.empty()
        : base.managedLocation(table);
  }

  @Override
  public void configure(Settings settings) {
    base.configure(settings);
  }

  @Override
  public void close() {
    try (base) {
      memory.close();
    }
  }

  private Catalog layerOf(TableName name) {
    return claimedTables.contains(name) ? memory : base;
  }

  private List<String> merge(Function<Catalog, List<String>> names, Predicate<String> claimed) {
    return Stream.concat(
            names.apply(base).stream().filter(claimed.negate()),
            names.apply(memory).stream().filter(claimed))
        .sorted()
        .toList();
  }
}
