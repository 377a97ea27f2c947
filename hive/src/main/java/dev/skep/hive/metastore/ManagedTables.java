package dev.skep.hive.metastore;

import dev.skep.exec.error.ErrorCode;
import dev.skep.semantic.catalog.TableName;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.hive.metastore.TableType;
import org.apache.hadoop.hive.metastore.api.CreateTableRequest;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.thrift.TException;

/** A Metastore 4 creates a transactional table only for a client that says that it can write it. */
final class ManagedTables {
  private static final List<String> CAPABILITIES =
      List.of(
          "EXTREAD",
          "EXTWRITE",
          "HIVEBUCKET2",
          "HIVEFULLACIDREAD",
          "HIVEFULLACIDWRITE",
          "HIVEMANAGEDINSERTREAD",
          "HIVEMANAGEDINSERTWRITE");

  private ManagedTables() {}

  static void create(Client client, Table table) throws TException {
    if (client.isVersion2()) {
      throw ErrorCode.UNSUPPORTED.raise("a transactional table in a Metastore 2");
    }
    client.since(
        4,
        each -> {
          each.thrift().create_table_req(request(table));
          return true;
        },
        each -> {
          each.thrift().create_table_with_environment_context(table, ToThrift.keepingStatistics());
          return true;
        });
  }

  /** Asks where the Metastore would put the table, since it knows its own settings best. */
  static Optional<String> location(Client client, TableName name) throws TException {
    Table table = new Table();
    table.setCatName(client.catalog());
    table.setDbName(name.database());
    table.setTableName(name.table());
    table.setTableType(TableType.MANAGED_TABLE.name());
    table.setParameters(Map.of("transactional", "true"));
    table.setSd(new StorageDescriptor());
    Table placed =
        client.since(
            4, each -> each.thrift().translate_table_dryrun(request(table)), each -> table);
    return Optional.ofNullable(placed.getSd().getLocation());
  }

  private static CreateTableRequest request(Table table) {
    CreateTableRequest request = new CreateTableRequest(table);
    request.setEnvContext(ToThrift.keepingStatistics());
    request.setProcessorCapabilities(CAPABILITIES);
    request.setProcessorIdentifier(MetastoreTransaction.AGENT);
    return request;
  }
}
