package dev.skep.hive.metastore;

import dev.skep.exec.error.ErrorCode;
import dev.skep.semantic.catalog.Database;
import dev.skep.semantic.catalog.StoredFunction;
import java.time.Instant;
import java.util.Optional;
import org.apache.hadoop.hive.metastore.api.FunctionType;
import org.apache.hadoop.hive.metastore.api.PrincipalType;
import org.apache.hadoop.hive.metastore.api.ResourceType;
import org.apache.hadoop.hive.metastore.api.ResourceUri;
import org.apache.thrift.TException;

/** Finds and writes databases and their functions. */
final class Databases {
  private Databases() {}

  static Optional<org.apache.hadoop.hive.metastore.api.Database> find(Client client, String name)
      throws TException {
    return Connection.find(client, each -> each.thrift().get_database(each.qualified(name)));
  }

  static void put(Client client, Database database) throws TException {
    var existing = find(client, database.name());
    var stored = existing.orElseGet(org.apache.hadoop.hive.metastore.api.Database::new);
    if (existing.isPresent()
        && client.isVersion2()
        && !database.location().equals(stored.getLocationUri())) {
      // The server would accept the change and not make it.
      throw ErrorCode.UNSUPPORTED.raise("changing a database's location in a Metastore 2");
    }
    stored.setCatalogName(client.catalog());
    stored.setName(database.name());
    stored.setDescription(database.comment());
    stored.setLocationUri(database.location());
    stored.setParameters(database.properties());
    if (!database.owner().equals(stored.getOwnerName())) {
      stored.setOwnerName(database.owner());
      stored.setOwnerType(PrincipalType.USER);
    }
    if (existing.isPresent()) {
      client.thrift().alter_database(client.qualified(database.name()), stored);
    } else {
      client.thrift().create_database(stored);
    }
  }

  static void drop(Client client, String name) throws TException {
    if (find(client, name).isPresent()) {
      client
          .thrift()
          .drop_database(client.qualified(name), /* deleteData= */ false, /* cascade= */ false);
    }
  }

  static void putFunction(Client client, StoredFunction function, String owner) throws TException {
    var stored =
        new org.apache.hadoop.hive.metastore.api.Function(
            function.name(),
            function.database(),
            function.className(),
            owner,
            PrincipalType.USER,
            (int) Instant.now().getEpochSecond(),
            FunctionType.JAVA,
            function.resources().stream()
                .map(
                    resource ->
                        new ResourceUri(ResourceType.valueOf(resource.kind()), resource.uri()))
                .toList());
    stored.setCatName(client.catalog());
    if (findFunction(client, function.database(), function.name()).isPresent()) {
      client
          .thrift()
          .alter_function(client.qualified(function.database()), function.name(), stored);
    } else {
      client.thrift().create_function(stored);
    }
  }

  static void dropFunction(Client client, String database, String name) throws TException {
    if (findFunction(client, database, name).isPresent()) {
      client.thrift().drop_function(client.qualified(database), name);
    }
  }

  static Optional<org.apache.hadoop.hive.metastore.api.Function> findFunction(
      Client client, String database, String name) throws TException {
    return Connection.find(
        client, each -> each.thrift().get_function(each.qualified(database), name));
  }
}
