package dev.skep.hive.metastore;

import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.PartitionNames;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.metastore.api.AddPartitionsRequest;
import org.apache.hadoop.hive.metastore.api.AlreadyExistsException;
import org.apache.hadoop.hive.metastore.api.DropPartitionsRequest;
import org.apache.hadoop.hive.metastore.api.InvalidObjectException;
import org.apache.hadoop.hive.metastore.api.RequestPartsSpec;
import org.apache.thrift.TException;

/** Finds and writes one batch of partitions, in a fixed number of calls. */
final class Partitions {
  private Partitions() {}

  static List<org.apache.hadoop.hive.metastore.api.Partition> find(
      Client client, Table table, List<List<String>> values) throws TException {
    String database = client.qualified(table.name().database());
    try {
      return Connection.find(
              client,
              each ->
                  each.thrift()
                      .get_partitions_by_names(
                          database, table.name().table(), names(table, values)))
          .orElse(List.of());
    } catch (InvalidObjectException e) {
      // Metastore 4 says so of a table that a statement has yet to create.
      if (Tables.find(client, table.name()).isPresent()) {
        throw e;
      }
      return List.of();
    }
  }

  /**
   * @param moved whether the files have gone along with the table to new locations
   */
  static void put(Client client, Table table, List<Partition> partitions, boolean moved)
      throws TException {
    // Inserts into a transactional table share their lock, so another may add a partition first.
    // Each such failure leaves one fewer to add.
    for (int left = table.isTransactional() ? partitions.size() : 0; ; left--) {
      try {
        addOrAlter(client, table, partitions, moved);
        return;
      } catch (AlreadyExistsException e) {
        if (left == 0) {
          throw e;
        }
      }
    }
  }

  private static void addOrAlter(
      Client client, Table table, List<Partition> partitions, boolean moved) throws TException {
    TableName name = table.name();
    var existing =
        find(client, table, partitions.stream().map(Partition::values).toList()).stream()
            .collect(Collectors.toMap(stored -> stored.getValues(), stored -> stored));
    var added = new ArrayList<org.apache.hadoop.hive.metastore.api.Partition>();
    var altered = new ArrayList<org.apache.hadoop.hive.metastore.api.Partition>();
    for (Partition partition : partitions) {
      var stored =
          existing.getOrDefault(
              partition.values(), new org.apache.hadoop.hive.metastore.api.Partition());
      boolean exists = existing.containsKey(partition.values());
      stored.setParameters(
          exists
              ? AlteredProperties.of(
                  stored.getParameters(),
                  stored.getSd(),
                  partition.properties(),
                  partition.storage(),
                  moved)
              : partition.properties());
      stored.setCatName(client.catalog());
      stored.setDbName(name.database());
      stored.setTableName(name.table());
      stored.setValues(partition.values());
      stored.setSd(ToThrift.storage(partition.storage(), stored.getSd()));
      (exists ? altered : added).add(stored);
    }
    if (!added.isEmpty()) {
      AddPartitionsRequest request =
          new AddPartitionsRequest(name.database(), name.table(), added, false);
      request.setCatName(client.catalog());
      request.setNeedResult(false);
      client.thrift().add_partitions_req(request);
    }
    if (!altered.isEmpty()) {
      client
          .thrift()
          .alter_partitions_with_environment_context(
              client.qualified(name.database()),
              name.table(),
              altered,
              ToThrift.keepingStatistics());
    }
  }

  static void drop(Client client, Table table, List<List<String>> values) throws TException {
    DropPartitionsRequest request =
        new DropPartitionsRequest(
            table.name().database(),
            table.name().table(),
            RequestPartsSpec.names(names(table, values)));
    request.setCatName(client.catalog());
    request.setDeleteData(false);
    request.setIfExists(true);
    request.setNeedResult(false);
    client.thrift().drop_partitions_req(request);
  }

  private static List<String> names(Table table, List<List<String>> values) {
    return values.stream().map(each -> PartitionNames.of(table, each)).toList();
  }
}
