package dev.skep.hive.metastore;

import dev.skep.semantic.catalog.Database;
import dev.skep.semantic.catalog.StoredFunction;
import java.time.Instant;
import org.apache.hadoop.hive.metastore.api.FunctionType;
import org.apache.hadoop.hive.metastore.api.PrincipalType;
import org.apache.hadoop.hive.metastore.api.ResourceType;
import org.apache.hadoop.hive.metastore.api.ResourceUri;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.Iface;
import org.apache.thrift.TException;

/** Writes databases and their functions. */
final class Databases {
  private Databases() {}

  static void put(Iface metastore, Database database) throws TException {
    var existing = Connection.find(metastore, each -> each.get_database(database.name()));
    var stored = existing.orElseGet(org.apache.hadoop.hive.metastore.api.Database::new);
    stored.setName(database.name());
    stored.setDescription(database.comment());
    stored.setLocationUri(database.location());
    stored.setParameters(database.properties());
    if (!database.owner().equals(stored.getOwnerName())) {
      stored.setOwnerName(database.owner());
      stored.setOwnerType(PrincipalType.USER);
    }
    if (existing.isPresent()) {
      metastore.alter_database(database.name(), stored);
    } else {
      metastore.create_database(stored);
    }
  }

  static void drop(Iface metastore, String name) throws TException {
    if (Connection.find(metastore, each -> each.get_database(name)).isPresent()) {
      metastore.drop_database(name, /* deleteData= */ false, /* cascade= */ false);
    }
  }

  static void putFunction(Iface metastore, StoredFunction function) throws TException {
    var stored =
        new org.apache.hadoop.hive.metastore.api.Function(
            function.name(),
            function.database(),
            function.className(),
            System.getProperty("user.name"),
            PrincipalType.USER,
            (int) Instant.now().getEpochSecond(),
            FunctionType.JAVA,
            function.resources().stream()
                .map(
                    resource ->
                        new ResourceUri(ResourceType.valueOf(resource.kind()), resource.uri()))
                .toList());
    if (hasFunction(metastore, function.database(), function.name())) {
      metastore.alter_function(function.database(), function.name(), stored);
    } else {
      metastore.create_function(stored);
    }
  }

  static void dropFunction(Iface metastore, String database, String name) throws TException {
    if (hasFunction(metastore, database, name)) {
      metastore.drop_function(database, name);
    }
  }

  private static boolean hasFunction(Iface metastore, String database, String name)
      throws TException {
    return Connection.find(metastore, each -> each.get_function(database, name)).isPresent();
  }
}
