package dev.skep.hive.metastore;

import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.PartitionNames;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.metastore.api.AddPartitionsRequest;
import org.apache.hadoop.hive.metastore.api.DropPartitionsRequest;
import org.apache.hadoop.hive.metastore.api.GetPartitionsByNamesRequest;
import org.apache.hadoop.hive.metastore.api.RequestPartsSpec;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.Iface;
import org.apache.thrift.TException;

/** Finds and writes one batch of partitions, in a fixed number of calls. */
final class Partitions {
  private Partitions() {}

  static List<org.apache.hadoop.hive.metastore.api.Partition> find(
      Iface metastore, Table table, List<List<String>> values) throws TException {
    GetPartitionsByNamesRequest request =
        new GetPartitionsByNamesRequest(table.name().database(), table.name().table());
    request.setNames(names(table, values));
    return Connection.find(
            metastore, each -> each.get_partitions_by_names_req(request).getPartitions())
        .orElse(List.of());
  }

  static void put(Iface metastore, Table table, List<Partition> partitions) throws TException {
    TableName name = table.name();
    var existing =
        find(metastore, table, partitions.stream().map(Partition::values).toList()).stream()
            .collect(Collectors.toMap(stored -> stored.getValues(), stored -> stored));
    var added = new ArrayList<org.apache.hadoop.hive.metastore.api.Partition>();
    var altered = new ArrayList<org.apache.hadoop.hive.metastore.api.Partition>();
    for (Partition partition : partitions) {
      var stored =
          existing.getOrDefault(
              partition.values(), new org.apache.hadoop.hive.metastore.api.Partition());
      stored.setDbName(name.database());
      stored.setTableName(name.table());
      stored.setValues(partition.values());
      stored.setSd(ToThrift.storage(partition.storage(), stored.getSd()));
      stored.setParameters(partition.properties());
      (existing.containsKey(partition.values()) ? altered : added).add(stored);
    }
    if (!added.isEmpty()) {
      AddPartitionsRequest request =
          new AddPartitionsRequest(name.database(), name.table(), added, false);
      request.setNeedResult(false);
      metastore.add_partitions_req(request);
    }
    if (!altered.isEmpty()) {
      metastore.alter_partitions_with_environment_context(
          name.database(), name.table(), altered, ToThrift.keepingStatistics());
    }
  }

  static void drop(Iface metastore, Table table, List<List<String>> values) throws TException {
    DropPartitionsRequest request =
        new DropPartitionsRequest(
            table.name().database(),
            table.name().table(),
            RequestPartsSpec.names(names(table, values)));
    request.setDeleteData(false);
    request.setIfExists(true);
    request.setNeedResult(false);
    metastore.drop_partitions_req(request);
  }

  private static List<String> names(Table table, List<List<String>> values) {
    return values.stream().map(each -> PartitionNames.of(table, each)).toList();
  }
}
