package dev.skep.tables.shadow;

import dev.skep.exec.setting.Settings;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.Database;
import dev.skep.semantic.catalog.IcebergRecord;
import dev.skep.semantic.catalog.InsertEvent;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.PartitionNames;
import dev.skep.semantic.catalog.Storage;
import dev.skep.semantic.catalog.StoredFunction;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableLocations;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.catalog.TablePlace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The catalog as a script under shadow sees it. A claimed name gives its stand-in, which has the
 * partitions that it inherits. It is only for reading; commits go to the real one.
 */
record ShadowCatalog(Catalog real, ShadowRegistry registry) implements Catalog {
  @Override
  public List<String> databaseNames() {
    Set<String> names = new TreeSet<>(real.databaseNames());
    names.addAll(registry.keysAfter(ShadowRegistry.databaseKey("")));
    names.removeIf(name -> is(name, ShadowRegistry.DROPPED));
    return List.copyOf(names);
  }

  @Override
  public Optional<Database> findDatabase(String name) {
    Optional<Database> found = real.findDatabase(name);
    if (found.isEmpty() && is(name, ShadowRegistry.CREATED)) {
      return Optional.of(
          new Database(name, null, TableLocations.ofDatabase(real, name), "", Map.of()));
    }
    return found.filter(unused -> !is(name, ShadowRegistry.DROPPED));
  }

  @Override
  public List<String> tableNames(String database) {
    Set<String> names = new TreeSet<>(real.tableNames(database));
    for (TableName claimed : registry.tables()) {
      if (claimed.database().equals(database)) {
        names.remove(claimed.table());
        findTable(claimed).ifPresent(unused -> names.add(claimed.table()));
      }
    }
    return List.copyOf(names);
  }

  @Override
  public Optional<Table> findTable(TableName name) {
    Optional<Table> found = real.findTable(name);
    Optional<TableName> standIn = registry.standIn(name);
    return (standIn.isEmpty() || found.filter(Table::temporary).isPresent())
        ? found
        : real.findTable(standIn.get());
  }

  @Override
  public List<List<String>> partitionValues(Table table) {
    Inheritance inheritance = inheritance(table);
    if (inheritance.isNone() || !table.isPartitioned()) {
      return real.partitionValues(table);
    }
    Map<String, List<String>> byName = new TreeMap<>();
    base(table)
        .ifPresent(
            base ->
                real.partitionValues(base)
                    .forEach(values -> byName.put(PartitionNames.of(table, values), values)));
    inheritance
        .borrowed()
        .forEach(
            (name, folder) -> {
              if (folder.equals(Inheritance.DROPPED)) {
                byName.remove(name);
              } else if (!name.equals(Inheritance.WHOLE)) {
                byName.put(name, Inheritance.values(name));
              }
            });
    real.partitionValues(table).forEach(own -> byName.put(PartitionNames.of(table, own), own));
    return List.copyOf(byName.values());
  }

  @Override
  public List<Partition> findPartitions(Table table, List<List<String>> values) {
    if (inheritance(table).isNone()) {
      return real.findPartitions(table, values);
    }
    Map<List<String>, Partition> found = new HashMap<>();
    inherited(table, values).forEach(each -> found.put(each.values(), each));
    real.findPartitions(table, values).forEach(each -> found.put(each.values(), each));
    return values.stream().flatMap(each -> Stream.ofNullable(found.get(each))).toList();
  }

  /**
   * Those of the partitions that the table has and has not written, where they lie. A table without
   * partitions counts as one that has no values.
   */
  List<Partition> inherited(Table table, List<List<String>> values) {
    Inheritance inheritance = inheritance(table);
    if (inheritance.isNone()) {
      return List.of();
    }
    Set<List<String>> wanted = new LinkedHashSet<>(values);
    if (table.isPartitioned()) {
      real.findPartitions(table, values).forEach(own -> wanted.remove(own.values()));
    }
    List<Partition> found = new ArrayList<>();
    List<List<String>> ofBase = new ArrayList<>();
    for (List<String> each : wanted) {
      String folder = inheritance.borrowed().get(PartitionNames.of(table, each));
      if (folder == null) {
        ofBase.add(each);
      } else if (!folder.equals(Inheritance.DROPPED)) {
        found.add(new Partition(each, table.storage().withLocation(folder), Map.of()));
      }
    }
    for (Partition partition :
        base(table).map(base -> real.findPartitions(base, ofBase)).orElse(List.of())) {
      Storage storage = partition.storage();
      found.add(
          partition.withStorage(
              inheritance.cascaded() ? storage.withColumns(table.storage().columns()) : storage));
    }
    return found;
  }

  List<Partition> allInherited(Table table) {
    return inherited(table, table.isPartitioned() ? partitionValues(table) : List.of(List.of()));
  }

  /** Empty too if production has since dropped it, or made another kind of table in its place. */
  Optional<Table> base(Table table) {
    return Optional.ofNullable(inheritance(table).base())
        .flatMap(real::findTable)
        .filter(
            base ->
                !base.temporary()
                    && base.isTransactional() == table.isTransactional()
                    && base.partitionColumnNames().equals(table.partitionColumnNames()));
  }

  /** An Iceberg table inherits through its metadata instead. */
  Inheritance inheritance(Table table) {
    return (isOwn(table) && !IcebergRecord.is(table)) ? Inheritance.of(table) : Inheritance.at("");
  }

  /** Whether a script may change it. */
  boolean isOwn(Table table) {
    return table.temporary() || table.name().database().equals(registry.database());
  }

  @Override
  public List<String> functionNames(String database) {
    Set<String> names = new TreeSet<>(real.functionNames(database));
    for (String claimed : registry.keysAfter(ShadowRegistry.functionKey(database, ""))) {
      names.remove(claimed);
      findFunction(database, claimed).ifPresent(unused -> names.add(claimed));
    }
    return List.copyOf(names);
  }

  @Override
  public Optional<StoredFunction> findFunction(String database, String name) {
    Optional<String> standIn = registry.get(ShadowRegistry.functionKey(database, name));
    return standIn.isEmpty()
        ? real.findFunction(database, name)
        : real.findFunction(registry.database(), standIn.get())
            .map(own -> new StoredFunction(database, name, own.className(), own.resources()));
  }

  @Override
  public Map<String, String> databasesByLocation(Set<String> likelyDatabases) {
    return real.databasesByLocation(likelyDatabases);
  }

  @Override
  public List<TablePlace> tableLocations(Set<String> likelyDatabases, Set<String> likelyTables) {
    return real.tableLocations(likelyDatabases, likelyTables);
  }

  @Override
  public String databaseRoot() {
    return real.databaseRoot();
  }

  @Override
  public Optional<String> managedLocation(TableName table) {
    return is(table.database(), ShadowRegistry.CREATED)
        ? Optional.empty()
        : real.managedLocation(table);
  }

  @Override
  public void apply(List<CatalogChange> changes) {
    throw ShadowPolicy.refusal("changing the catalog directly");
  }

  @Override
  public boolean swapTable(@Nullable Table expected, Table next) {
    throw ShadowPolicy.refusal("changing the catalog directly");
  }

  @Override
  public void announce(InsertEvent event) {
    throw ShadowPolicy.refusal("changing the catalog directly");
  }

  @Override
  public void configure(Settings settings) {
    real.configure(settings);
  }

  /** The real catalog belongs to the session. */
  @Override
  public void close() {}

  private boolean is(String database, String state) {
    return registry.get(ShadowRegistry.databaseKey(database)).equals(Optional.of(state));
  }
}
