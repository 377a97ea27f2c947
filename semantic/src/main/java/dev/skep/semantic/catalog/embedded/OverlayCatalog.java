package dev.skep.semantic.catalog.embedded;

import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.Database;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.StoredFunction;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableName;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A catalog in memory laid over another. Whatever it has claimed hides the base's namesake. */
abstract class OverlayCatalog implements Catalog {
  final Catalog base;
  final Catalog memory;
  final Set<String> claimedDatabases = new HashSet<>();
  final Set<TableName> claimedTables = new HashSet<>();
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
  public void close() {
    try (base) {
      memory.close();
    }
  }

  /** The existing table that a change is about, if it is about one. */
  static Optional<TableName> subjectOf(CatalogChange change) {
    if (change instanceof CatalogChange.PutTable put) {
      return Optional.of(put.table().name());
    } else if (change instanceof CatalogChange.RenameTable rename) {
      return Optional.of(rename.from());
    } else if (change instanceof CatalogChange.DropTable drop) {
      return Optional.of(drop.name());
    } else if (change instanceof CatalogChange.PutPartitions put) {
      return Optional.of(put.table());
    } else if (change instanceof CatalogChange.DropPartitions drop) {
      return Optional.of(drop.table());
    }
    return Optional.empty();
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
