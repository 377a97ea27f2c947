package dev.skep.hive.metastore;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.setting.Settings;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.Database;
import dev.skep.semantic.catalog.InsertEvent;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.PartitionNames;
import dev.skep.semantic.catalog.StoredFunction;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.catalog.TablePlace;
import dev.skep.semantic.transaction.Presence;
import dev.skep.semantic.transaction.TransactionStore;
import dev.skep.semantic.transaction.TransactionalCatalog;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The catalog in a Hive Metastore. Nothing is cached: others change it all the time. */
public final class MetastoreCatalog implements TransactionalCatalog {
  private final Connection connection;

  public MetastoreCatalog(Settings settings) {
    this.connection = new Connection(settings);
  }

  @Override
  public List<String> databaseNames() {
    return sorted(connection.ask(client -> client.thrift().get_databases(client.qualified("*"))));
  }

  @Override
  public Optional<Database> findDatabase(String name) {
    return connection.ask(client -> Databases.find(client, name)).map(FromThrift::database);
  }

  @Override
  public List<String> tableNames(String database) {
    return findDatabase(database).isEmpty()
        ? List.of()
        : sorted(
            connection.ask(client -> client.thrift().get_all_tables(client.qualified(database))));
  }

  @Override
  public Optional<Table> findTable(TableName name) {
    return connection
        .ask(client -> Tables.find(client, name))
        .map(
            table ->
                new FromThrift(name)
                    .table(table, connection.ask(client -> ConstraintRows.read(client, name))));
  }

  @Override
  public List<List<String>> partitionValues(Table table) {
    TableName name = table.name();
    return connection
        .find(
            client ->
                client
                    .thrift()
                    .get_partition_names(
                        client.qualified(name.database()), name.table(), (short) -1))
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
          .ask(client -> Partitions.find(client, table, batch))
          .forEach(partition -> found.put(partition.getValues(), reader.partition(partition)));
    }
    return values.stream().filter(found::containsKey).map(found::get).toList();
  }

  @Override
  public List<String> functionNames(String database) {
    return sorted(
        connection.ask(client -> client.thrift().get_functions(client.qualified(database), "*")));
  }

  @Override
  public Optional<StoredFunction> findFunction(String database, String name) {
    return connection
        .ask(client -> Databases.findFunction(client, database, name))
        .map(FromThrift::function);
  }

  @Override
  public Map<String, String> databasesByLocation(Set<String> likelyDatabases) {
    return connection.ask(client -> LocationSearch.databases(client, likelyDatabases));
  }

  @Override
  public List<TablePlace> tableLocations(Set<String> likelyDatabases, Set<String> likelyTables) {
    return connection.ask(client -> LocationSearch.tables(client, likelyDatabases, likelyTables));
  }

  @Override
  public String databaseRoot() {
    return connection
        .settings()
        .databaseRoot()
        .orElseGet(() -> database(Database.DEFAULT, null).location());
  }

  @Override
  public Optional<String> managedLocation(TableName table) {
    return connection.ask(client -> ManagedTables.location(client, table));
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
        if (i + 1 < changes.size() || !(change instanceof CatalogChange.DropTable)) {
          List<CatalogChange> inverse = Inverse.of(change, this);
          for (int step = inverse.size() - 1; step >= 0; step--) {
            undo.push(inverse.get(step));
          }
        }
        change.accept(new ChangeSender(this, connection, changes));
      }
    } catch (SkepException failure) {
      try {
        ChangeSender sender = new ChangeSender(this, connection, List.copyOf(undo));
        undo.forEach(change -> change.accept(sender));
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
  public boolean swapTable(@Nullable Table expected, Table next) {
    return new TableSwap(connection).swap(expected, next);
  }

  @Override
  public void announce(InsertEvent event) {
    connection.tell(client -> InsertRequests.fire(client, event));
  }

  /** A Metastore tells the living from the dead by their heartbeats. */
  @Override
  public TransactionStore transactions(Presence presence) {
    return new MetastoreTransactions(connection);
  }

  @Override
  public void configure(Settings settings) {
    connection.configure(settings);
  }

  @Override
  public void close() {
    connection.close();
  }

  <T> List<List<T>> batches(List<T> items) {
    int size = connection.settings().batchSize();
    return IntStream.iterate(0, from -> from < items.size(), from -> from + size)
        .mapToObj(from -> items.subList(from, Math.min(items.size(), from + size)))
        .toList();
  }

  private static List<String> sorted(List<String> names) {
    return names.stream().sorted().toList();
  }
}
