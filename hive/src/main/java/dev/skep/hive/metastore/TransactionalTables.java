package dev.skep.hive.metastore;

import dev.skep.exec.error.ErrorCode;
import java.util.List;
import org.apache.hadoop.hive.metastore.api.CreateTableRequest;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.thrift.TException;

/** A Metastore 4 creates a transactional table only for a client that says that it can write it. */
final class TransactionalTables {
  private static final List<String> CAPABILITIES =
      List.of(
          "EXTREAD",
          "EXTWRITE",
          "HIVEBUCKET2",
          "HIVEFULLACIDREAD",
          "HIVEFULLACIDWRITE",
          "HIVEMANAGEDINSERTREAD",
          "HIVEMANAGEDINSERTWRITE");

  private TransactionalTables() {}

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

  private static CreateTableRequest request(Table table) {
    CreateTableRequest request = new CreateTableRequest(table);
    request.setEnvContext(ToThrift.keepingStatistics());
    request.setProcessorCapabilities(CAPABILITIES);
    request.setProcessorIdentifier(MetastoreTransaction.AGENT);
    return request;
  }
}
