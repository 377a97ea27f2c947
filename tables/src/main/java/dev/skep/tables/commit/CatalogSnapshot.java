package dev.skep.tables.commit;

import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.Database;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.StoredFunction;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableName;
import dev.skep.tables.commit.CatalogObject.ObjectName;
import dev.skep.tables.commit.CatalogObject.OfDatabase;
import dev.skep.tables.commit.CatalogObject.OfFunction;
import dev.skep.tables.commit.CatalogObject.OfPartition;
import dev.skep.tables.commit.CatalogObject.OfTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A few of a catalog's objects, in memory. It takes changes as a catalog would. */
final class CatalogSnapshot implements CatalogChange.Visitor {
  private final Map<ObjectName, CatalogObject> objects = new LinkedHashMap<>();

  /** What an empty catalog holds after the changes. */
  static CatalogSnapshot of(List<CatalogChange> changes) {
    CatalogSnapshot snapshot = new CatalogSnapshot();
    changes.forEach(change -> change.accept(snapshot));
    return snapshot;
  }

  /** Reads all that an edit would replace or remove, and the tables of its partitions. */
  static CatalogSnapshot touchedBy(List<CatalogChange> edit, Catalog catalog) {
    CatalogSnapshot snapshot = new CatalogSnapshot();
    CatalogReads reads = new CatalogReads(catalog, snapshot, new HashMap<>());
    edit.forEach(change -> change.accept(reads));
    return snapshot;
  }

  Set<ObjectName> keys() {
    return objects.keySet();
  }

  @Nullable CatalogObject get(ObjectName key) {
    return objects.get(key);
  }

  void put(CatalogObject object) {
    objects.put(object.key(), object);
  }

  /** The changes that store it all, with each table's partitions in one at the end. */
  List<CatalogChange> asChanges() {
    List<CatalogChange> changes = new ArrayList<>();
    Map<TableName, List<Partition>> partitions = new LinkedHashMap<>();
    for (CatalogObject object : objects.values()) {
      if (object instanceof OfPartition part) {
        partitions.computeIfAbsent(part.table(), table -> new ArrayList<>()).add(part.partition());
      } else {
        changes.add(object.put());
      }
    }
    partitions.forEach((table, all) -> changes.add(new CatalogChange.PutPartitions(table, all)));
    return changes;
  }

  @Override
  public void putDatabase(Database database) {
    put(new OfDatabase(database));
  }

  @Override
  public void dropDatabase(String name) {
    objects.remove(ObjectName.ofDatabase(name));
  }

  @Override
  public void putTable(Table table) {
    put(new OfTable(table));
  }

  @Override
  public void renameTable(TableName from, TableName to) {
    for (CatalogObject object : List.copyOf(objects.values())) {
      if (object instanceof OfTable old && old.table().name().equals(from)) {
        putTable(old.table().withName(to));
      } else if (object instanceof OfPartition old && old.table().equals(from)) {
        put(new OfPartition(to, old.partition()));
      }
    }
    dropTable(from);
  }

  @Override
  public void dropTable(TableName name) {
    ObjectName table = ObjectName.ofTable(name);
    objects.keySet().removeIf(key -> key.owner().equals(table));
  }

  @Override
  public void putPartitions(TableName table, List<Partition> partitions) {
    partitions.forEach(partition -> put(new OfPartition(table, partition)));
  }

  @Override
  public void dropPartitions(TableName table, List<List<String>> values) {
    values.forEach(each -> objects.remove(ObjectName.ofPartition(table, each)));
  }

  @Override
  public void putFunction(StoredFunction function) {
    put(new OfFunction(function));
  }

  @Override
  public void dropFunction(String database, String name) {
    objects.remove(ObjectName.ofFunction(database, name));
  }

  private record CatalogReads(
      Catalog catalog, CatalogSnapshot into, Map<TableName, Optional<Table>> tables)
      implements CatalogChange.Visitor {
    @Override
    public void putDatabase(Database database) {
      catalog.findDatabase(database.name()).ifPresent(into::putDatabase);
    }

    @Override
    public void dropDatabase(String name) {
      Optional<Database> database = catalog.findDatabase(name);
      if (database.isPresent()) {
        into.putDatabase(database.get());
        catalog.tableNames(name).forEach(table -> table(new TableName(name, table)));
        catalog.functionNames(name).forEach(function -> dropFunction(name, function));
      }
    }

    @Override
    public void putTable(Table table) {
      table(table.name());
    }

    @Override
    public void renameTable(TableName from, TableName to) {
      dropTable(from);
      dropTable(to);
    }

    @Override
    public void dropTable(TableName name) {
      table(name)
          .filter(Table::isPartitioned)
          .ifPresent(table -> into.putPartitions(name, catalog.partitions(table, values -> true)));
    }

    @Override
    public void putPartitions(TableName table, List<Partition> partitions) {
      dropPartitions(table, partitions.stream().map(Partition::values).toList());
    }

    @Override
    public void dropPartitions(TableName name, List<List<String>> values) {
      table(name)
          .filter(
              table ->
                  values.stream().allMatch(each -> each.size() == table.partitionColumns().size()))
          .ifPresent(table -> into.putPartitions(name, catalog.findPartitions(table, values)));
    }

    @Override
    public void putFunction(StoredFunction function) {
      dropFunction(function.database(), function.name());
    }

    @Override
    public void dropFunction(String database, String name) {
      catalog.findFunction(database, name).ifPresent(into::putFunction);
    }

    private Optional<Table> table(TableName name) {
      Optional<Table> table = tables.computeIfAbsent(name, catalog::findTable);
      table.ifPresent(into::putTable);
      return table;
    }
  }
}
