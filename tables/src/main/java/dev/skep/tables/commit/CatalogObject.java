package dev.skep.tables.commit;

import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.Database;
import dev.skep.semantic.catalog.Estimates;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.Storage;
import dev.skep.semantic.catalog.StoredFunction;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableName;
import java.util.List;
import java.util.Map;

/** A database, table, partition or function, in the terms by which recovery compares them. */
sealed interface CatalogObject {
  /** What a catalog has at most one object for. */
  record ObjectName(String kind, String database, String name, List<String> values) {
    static ObjectName ofDatabase(String name) {
      return new ObjectName("database", name, "", List.of());
    }

    static ObjectName ofTable(TableName name) {
      return new ObjectName("table", name.database(), name.table(), List.of());
    }

    static ObjectName ofPartition(TableName table, List<String> values) {
      return new ObjectName("table", table.database(), table.table(), values);
    }

    static ObjectName ofFunction(String database, String name) {
      return new ObjectName("function", database, name, List.of());
    }

    /** A partition's table; for anything else, itself. */
    ObjectName owner() {
      return new ObjectName(kind, database, name, List.of());
    }

    @Override
    public String toString() {
      return (values.isEmpty() ? "" : "the partition " + values + " of ")
          + ("the " + kind + " " + database)
          + (name.isEmpty() ? "" : "." + name);
    }
  }

  ObjectName key();

  /** The change that stores it. */
  CatalogChange put();

  /** What stays the same when it is altered, but not when it is moved or created anew. */
  List<Object> identity();

  /** What says how its files are read, in so far as every catalog stores it as it was given. */
  List<Object> definition();

  Map<String, String> properties();

  CatalogObject withProperties(Map<String, String> properties);

  /** Without the properties that every write changes. */
  default CatalogObject withoutStatistics() {
    Map<String, String> rest = Estimates.removeFrom(properties());
    rest.remove(Table.LAST_CHANGE);
    return withProperties(rest);
  }

  /** Whether this is what storing the other gives. A Metastore adds properties of its own. */
  default boolean isStoredFrom(CatalogObject given) {
    return definition().equals(given.definition())
        && properties().entrySet().containsAll(given.withoutStatistics().properties().entrySet());
  }

  private static List<Object> definitionOf(Storage storage) {
    return List.of(
        storage.location(),
        storage.schema(),
        storage.format().serde(),
        storage.format().inputFormat());
  }

  record OfDatabase(Database database) implements CatalogObject {
    @Override
    public ObjectName key() {
      return ObjectName.ofDatabase(database.name());
    }

    @Override
    public CatalogChange put() {
      return new CatalogChange.PutDatabase(database);
    }

    @Override
    public List<Object> identity() {
      return List.of(database.location());
    }

    @Override
    public List<Object> definition() {
      return identity();
    }

    @Override
    public Map<String, String> properties() {
      return database.properties();
    }

    @Override
    public CatalogObject withProperties(Map<String, String> properties) {
      return new OfDatabase(
          new Database(
              database.name(),
              database.comment(),
              database.location(),
              database.owner(),
              properties));
    }
  }

  record OfTable(Table table) implements CatalogObject {
    @Override
    public ObjectName key() {
      return ObjectName.ofTable(table.name());
    }

    @Override
    public CatalogChange put() {
      return new CatalogChange.PutTable(table);
    }

    @Override
    public List<Object> identity() {
      return List.of(table.created(), table.storage().location(), table.partitionColumnNames());
    }

    @Override
    public List<Object> definition() {
      return List.of(definitionOf(table.storage()), table.partitionColumnNames());
    }

    @Override
    public Map<String, String> properties() {
      return table.properties();
    }

    @Override
    public CatalogObject withProperties(Map<String, String> properties) {
      return new OfTable(table.withProperties(properties));
    }
  }

  record OfPartition(TableName table, Partition partition) implements CatalogObject {
    @Override
    public ObjectName key() {
      return ObjectName.ofPartition(table, partition.values());
    }

    @Override
    public CatalogChange put() {
      return new CatalogChange.PutPartitions(table, List.of(partition));
    }

    @Override
    public List<Object> identity() {
      return List.of(partition.storage().location());
    }

    @Override
    public List<Object> definition() {
      return definitionOf(partition.storage());
    }

    @Override
    public Map<String, String> properties() {
      return partition.properties();
    }

    @Override
    public CatalogObject withProperties(Map<String, String> properties) {
      return new OfPartition(table, partition.withProperties(properties));
    }
  }

  record OfFunction(StoredFunction function) implements CatalogObject {
    @Override
    public ObjectName key() {
      return ObjectName.ofFunction(function.database(), function.name());
    }

    @Override
    public CatalogChange put() {
      return new CatalogChange.PutFunction(function);
    }

    @Override
    public List<Object> identity() {
      return List.of(function);
    }

    @Override
    public List<Object> definition() {
      return identity();
    }

    @Override
    public Map<String, String> properties() {
      return Map.of();
    }

    @Override
    public CatalogObject withProperties(Map<String, String> properties) {
      return this;
    }
  }
}
