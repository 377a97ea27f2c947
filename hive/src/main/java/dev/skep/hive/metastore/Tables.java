package dev.skep.hive.metastore;

import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.Estimates;
import dev.skep.semantic.catalog.IcebergRecord;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.catalog.View;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.hive.metastore.TableType;
import org.apache.hadoop.hive.metastore.api.ClientCapabilities;
import org.apache.hadoop.hive.metastore.api.ClientCapability;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.GetTableRequest;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.PrincipalType;
import org.apache.thrift.TException;

/**
 * Finds and writes tables. A change starts from what is stored, so that what Skep does not model
 * stays. The Metastore is kept from moving or deleting files, which the commit has done already.
 */
final class Tables {
  private static final String EXTERNAL = "EXTERNAL";
  private static final String EXPECTED_KEY = "expected_parameter_key";
  private static final String PURGE = "external.table.purge";

  /** Hive 4 keeps a managed table that is not transactional as an external one with this mark. */
  private static final String TRANSLATED = "TRANSLATED_TO_EXTERNAL";

  private Tables() {}

  static Optional<org.apache.hadoop.hive.metastore.api.Table> find(Client client, TableName name)
      throws TException {
    GetTableRequest request = new GetTableRequest(name.database(), name.table());
    request.setCatName(client.catalog());
    request.setCapabilities(capabilities());
    return Connection.find(client, each -> each.thrift().get_table_req(request).getTable());
  }

  /** Without it, a Metastore hides insert-only tables. */
  static ClientCapabilities capabilities() {
    return new ClientCapabilities(List.of(ClientCapability.INSERT_ONLY_TABLES));
  }

  static void put(Client client, Table table) throws TException {
    put(client, table, find(client, table.name()));
  }

  static void put(
      Client client, Table table, Optional<org.apache.hadoop.hive.metastore.api.Table> existing)
      throws TException {
    TableName name = table.name();
    EnvironmentContext context =
        existing.map(Tables::unlessCommitted).orElseGet(ToThrift::keepingStatistics);
    if (existing.isPresent() && IcebergRecord.is(table)) {
      // A table that is converted loses its partition columns.
      context.putToProperties("allow_partition_key_change", "true");
    }
    var stored = existing.orElseGet(org.apache.hadoop.hive.metastore.api.Table::new);
    ConstraintRows.checkStorable(client, table.constraints());
    if (existing.isPresent()
        && !stored.getSd().getCols().equals(ToThrift.columns(table.storage().columns()))) {
      ConstraintRows.detach(client, name);
    }
    Map<String, String> properties =
        existing.isPresent()
            ? AlteredProperties.of(
                stored.getParameters(), stored.getSd(), table.properties(), table.storage(), false)
            : new HashMap<>(table.properties());
    boolean stillTranslated =
        existing.isPresent()
            && stored.getParameters().containsKey(TRANSLATED)
            && table.kind() == Table.Kind.MANAGED
            && !properties.containsKey(TRANSLATED);
    if (stillTranslated) {
      properties.putAll(Map.of(TRANSLATED, "TRUE", PURGE, "TRUE"));
    }
    TableType type = stillTranslated ? TableType.EXTERNAL_TABLE : typeOf(table);
    if (type == TableType.EXTERNAL_TABLE) {
      properties.put(EXTERNAL, "TRUE");
    } else {
      properties.remove(EXTERNAL);
    }
    stored.setCatName(client.catalog());
    stored.setDbName(name.database());
    stored.setTableName(name.table());
    stored.setTableType(type.name());
    stored.setParameters(properties);
    stored.setSd(ToThrift.storage(table.storage(), stored.getSd()));
    stored.setPartitionKeys(ToThrift.columns(table.partitionColumns()));
    if (!table.owner().equals(stored.getOwner())) {
      stored.setOwner(table.owner());
      stored.setOwnerType(PrincipalType.USER);
    }
    View view = table.view();
    if (view != null && !view.text().equals(stored.getViewExpandedText())) {
      stored.setViewOriginalText(view.text());
      stored.setViewExpandedText(ViewText.expanded(table, view));
    }
    MaterializedViews.write(client, table, stored, existing.isPresent());
    if (existing.isPresent()) {
      alter(client, name, stored, context);
    } else if (table.isTransactional()) {
      ManagedTables.create(client, stored);
    } else {
      client.thrift().create_table_with_environment_context(stored, ToThrift.keepingStatistics());
    }
    ConstraintRows.write(client, name, table.constraints());
  }

  /** The Metastore moves a table's folder unless the same call names another place for it. */
  static void rename(Client client, TableName from, TableName to, List<CatalogChange> statement)
      throws TException {
    var stored = find(client, from).orElse(null);
    if (stored == null) {
      return;
    }
    MaterializedViews.refuseRename(stored);
    for (CatalogChange change : statement) {
      if (change instanceof CatalogChange.PutTable put && put.table().name().equals(to)) {
        stored.setSd(ToThrift.storage(put.table().storage(), stored.getSd()));
      }
    }
    stored.setDbName(to.database());
    stored.setTableName(to.table());
    // With the mark it would move the folder in any case.
    String mark = stored.getParameters().remove(TRANSLATED);
    alter(client, from, stored);
    if (mark != null) {
      stored.putToParameters(TRANSLATED, mark);
      alter(client, to, stored);
    }
  }

  /** A partitioned table's own statistics sum up its partitions, and are stale once one changes. */
  static void distrustStatistics(Client client, TableName name) throws TException {
    var stored = find(client, name).orElse(null);
    if (stored != null) {
      Map<String, String> rest = Estimates.distrusted(stored.getParameters());
      if (rest.size() < stored.getParametersSize()) {
        stored.setParameters(rest);
        alter(client, name, stored);
      }
    }
  }

  static void drop(Client client, TableName name) throws TException {
    if (find(client, name).isPresent()) {
      client
          .thrift()
          .drop_table(client.qualified(name.database()), name.table(), /* deleteData= */ false);
    }
  }

  private static void alter(
      Client client, TableName name, org.apache.hadoop.hive.metastore.api.Table stored)
      throws TException {
    alter(client, name, stored, unlessCommitted(stored));
  }

  private static void alter(
      Client client,
      TableName name,
      org.apache.hadoop.hive.metastore.api.Table stored,
      EnvironmentContext context)
      throws TException {
    String database = client.qualified(name.database());
    try {
      client.thrift().alter_table_with_environment_context(database, name.table(), stored, context);
    } catch (MetaException e) {
      // The lock is enough where a change cannot be conditional.
      if (!TableSwap.locks(stored.getParameters()) || !TableSwap.cannotCompare(e)) {
        throw e;
      }
      context.getProperties().remove(EXPECTED_KEY);
      client.thrift().alter_table_with_environment_context(database, name.table(), stored, context);
    }
  }

  /** Makes a change fail if an Iceberg table has had a commit since its record was read. */
  private static EnvironmentContext unlessCommitted(
      org.apache.hadoop.hive.metastore.api.Table read) {
    Map<String, String> properties = new HashMap<>(ToThrift.keepingStatistics().getProperties());
    String location = read.getParameters().get(IcebergRecord.METADATA_LOCATION);
    if (location != null && IcebergRecord.is(read.getParameters())) {
      properties.put(EXPECTED_KEY, IcebergRecord.METADATA_LOCATION);
      properties.put("expected_parameter_value", location);
    }
    return new EnvironmentContext(properties);
  }

  private static TableType typeOf(Table table) {
    return switch (table.kind()) {
      case MANAGED -> TableType.MANAGED_TABLE;
      case EXTERNAL -> TableType.EXTERNAL_TABLE;
      case VIEW -> TableType.VIRTUAL_VIEW;
    };
  }
}
