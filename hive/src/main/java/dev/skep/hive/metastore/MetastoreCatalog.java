package dev.skep.hive.metastore;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.setting.Settings;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.Database;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.PartitionNames;
import dev.skep.semantic.catalog.StoredFunction;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableName;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The catalog in a Hive Metastore. Nothing is cached: others change it all the time. */
public final class MetastoreCatalog implements Catalog {
  private final Connection connection;

  public MetastoreCatalog(Settings settings) {
    this.connection = new Connection(settings);
  }

  @Override
  public List<String> databaseNames() {
    return sorted(connection.ask(metastore -> metastore.get_all_databases()));
  }

  @Override
  public Optional<Database> findDatabase(String name) {
    return connection.find(metastore -> metastore.get_database(name)).map(FromThrift::database);
  }

  @Override
  public List<String> tableNames(String database) {
    return findDatabase(database).isEmpty()
        ? List.of()
        : sorted(connection.ask(metastore -> metastore.get_all_tables(database)));
  }

  @Override
  public Optional<Table> findTable(TableName name) {
    return connection
        .ask(metastore -> Tables.find(metastore, name))
        .map(
            table ->
                new FromThrift(name)
                    .table(table, connection.ask(metastore -> Constraints.read(metastore, name))));
  }

  @Override
  public List<List<String>> partitionValues(Table table) {
    TableName name = table.name();
    return connection
        .find(metastore -> metastore.get_partition_names(name.database(), name.table(), (short) -1))
        .orElse(List.of())
        .stream()
        .sorted()
        .map(
            path ->
                Stream.of(path.split("/"))
                    .map(part -> PartitionNames.unescape(part.substring(part.indexOf('=') + 1)))
                    .toList())
        .toList();
  }

  @Override
  public List<Partition> findPartitions(Table table, List<List<String>> values) {
    FromThrift reader = new FromThrift(table.name());
    Map<List<String>, Partition> found = new HashMap<>();
    for (List<List<String>> batch : batches(values)) {
      connection
          .ask(metastore -> Partitions.find(metastore, table, batch))
          .forEach(partition -> found.put(partition.getValues(), reader.partition(partition)));
    }
    return values.stream().filter(found::containsKey).map(found::get).toList();
  }

  @Override
  public List<String> functionNames(String database) {
    return sorted(connection.ask(metastore -> metastore.get_functions(database, "*")));
  }

  @Override
  public Optional<StoredFunction> findFunction(String database, String name) {
    return connection
        .find(metastore -> metastore.get_function(database, name))
        .map(FromThrift::function);
  }

  /**
   * A Metastore has no transaction that spans calls, so after a failure the changes made so far are
   * taken back one by one. Others may see the states in between.
   */
  @Override
  public void apply(List<CatalogChange> changes) {
    Deque<CatalogChange> undo = new ArrayDeque<>();
    try {
      for (int i = 0; i < changes.size(); i++) {
        CatalogChange change = changes.get(i);
        List<CatalogChange> later = changes.subList(i + 1, changes.size());
        if (!later.isEmpty() || !(change instanceof CatalogChange.DropTable)) {
          List<CatalogChange> inverse = Inverse.of(change, this);
          for (int step = inverse.size() - 1; step >= 0; step--) {
            undo.push(inverse.get(step));
          }
        }
        make(change, later);
      }
    } catch (SkepException failure) {
      try {
        while (!undo.isEmpty()) {
          make(undo.pop(), List.of());
        }
      } catch (SkepException alsoFailed) {
        throw ErrorCode.CATALOG_FAILED
            .raise(
                failure.detail() + "; some of the statement's changes may remain in the Metastore")
            .causedBy(alsoFailed);
      }
      throw failure;
    }
  }

  @Override
  public void close() {
    connection.close();
  }

  private void make(CatalogChange change, List<CatalogChange> later) {
    if (change instanceof CatalogChange.PutDatabase put) {
      connection.tell(metastore -> Databases.put(metastore, put.database()));
    } else if (change instanceof CatalogChange.DropDatabase drop) {
      connection.tell(metastore -> Databases.drop(metastore, drop.name()));
    } else if (change instanceof CatalogChange.PutFunction put) {
      connection.tell(metastore -> Databases.putFunction(metastore, put.function()));
    } else if (change instanceof CatalogChange.DropFunction drop) {
      connection.tell(metastore -> Databases.dropFunction(metastore, drop.database(), drop.name()));
    } else if (change instanceof CatalogChange.PutTable put) {
      connection.tell(metastore -> Tables.put(metastore, put.table()));
    } else if (change instanceof CatalogChange.RenameTable rename) {
      connection.tell(metastore -> Tables.rename(metastore, rename, later));
    } else if (change instanceof CatalogChange.DropTable drop) {
      connection.tell(metastore -> Tables.drop(metastore, drop.name()));
    } else if (change instanceof CatalogChange.PutPartitions put) {
      inBatches(
          put.table(),
          put.partitions(),
          (table, batch) -> metastore -> Partitions.put(metastore, table, batch));
    } else if (change instanceof CatalogChange.DropPartitions drop) {
      inBatches(
          drop.table(),
          drop.values(),
          (table, batch) -> metastore -> Partitions.drop(metastore, table, batch));
    }
  }

  private <T> void inBatches(
      TableName name, List<T> items, BiFunction<Table, List<T>, Connection.Command> command) {
    findTable(name)
        .ifPresent(
            table -> batches(items).forEach(batch -> connection.tell(command.apply(table, batch))));
  }

  private <T> List<List<T>> batches(List<T> items) {
    int size = connection.batchSize();
    return IntStream.iterate(0, from -> from < items.size(), from -> from + size)
        .mapToObj(from -> items.subList(from, Math.min(items.size(), from + size)))
        .toList();
  }

  private static List<String> sorted(List<String> names) {
    return names.stream().sorted().toList();
  }
}
