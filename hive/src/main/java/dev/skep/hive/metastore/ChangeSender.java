package dev.skep.hive.metastore;

import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.Database;
import dev.skep.semantic.catalog.Estimates;
import dev.skep.semantic.catalog.IcebergRecord;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.StoredFunction;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableName;
import java.util.List;
import java.util.function.BiFunction;

/**
 * Turns one change into the Metastore's calls.
 *
 * @param statement all the changes that this one is among
 */
record ChangeSender(MetastoreCatalog catalog, Connection connection, List<CatalogChange> statement)
    implements CatalogChange.Visitor {
  @Override
  public void putDatabase(Database database) {
    connection.tell(client -> Databases.put(client, database));
  }

  @Override
  public void dropDatabase(String name) {
    connection.tell(client -> Databases.drop(client, name));
  }

  @Override
  public void putTable(Table table) {
    connection.tell(client -> Tables.put(client, table));
  }

  @Override
  public void renameTable(TableName from, TableName to) {
    Connection.Command rename = client -> Tables.rename(client, from, to, statement);
    Table iceberg = catalog.findTable(from).filter(IcebergRecord::is).orElse(null);
    if (iceberg == null) {
      connection.tell(rename);
    } else {
      new TableSwap(connection).tellLocked(iceberg, rename);
    }
  }

  @Override
  public void dropTable(TableName name) {
    connection.tell(client -> Tables.drop(client, name));
  }

  @Override
  public void putPartitions(TableName name, List<Partition> partitions) {
    boolean moved = isRenamed(name);
    inBatches(
        name, partitions, (table, batch) -> client -> Partitions.put(client, table, batch, moved));
  }

  @Override
  public void dropPartitions(TableName name, List<List<String>> values) {
    inBatches(name, values, (table, batch) -> client -> Partitions.drop(client, table, batch));
  }

  @Override
  public void putFunction(StoredFunction function) {
    String owner = connection.settings().user();
    connection.tell(client -> Databases.putFunction(client, function, owner));
  }

  @Override
  public void dropFunction(String database, String name) {
    connection.tell(client -> Databases.dropFunction(client, database, name));
  }

  private <T> void inBatches(
      TableName name, List<T> items, BiFunction<Table, List<T>, Connection.Command> command) {
    Table table = items.isEmpty() ? null : catalog.findTable(name).orElse(null);
    if (table == null) {
      return;
    }
    if (!isRenamed(name) && !Estimates.distrusted(table.properties()).equals(table.properties())) {
      connection.tell(client -> Tables.distrustStatistics(client, name));
    }
    catalog.batches(items).forEach(batch -> connection.tell(command.apply(table, batch)));
  }

  private boolean isRenamed(TableName name) {
    return statement.stream()
        .anyMatch(
            change ->
                change instanceof CatalogChange.RenameTable rename && rename.to().equals(name));
  }
}
