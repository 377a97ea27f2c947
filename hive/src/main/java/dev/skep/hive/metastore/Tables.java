package dev.skep.hive.metastore;

import dev.skep.semantic.catalog.CatalogChange;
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
import org.apache.hadoop.hive.metastore.api.GetTableRequest;
import org.apache.hadoop.hive.metastore.api.PrincipalType;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.Iface;
import org.apache.thrift.TException;

/**
 * Finds and writes tables. A change starts from what is stored, so that what Skep does not model
 * stays. The Metastore is kept from moving or deleting files, which the commit has done already.
 */
final class Tables {
  private static final String EXTERNAL = "EXTERNAL";
  private static final String PURGE = "external.table.purge";

  /** Hive 4 keeps a managed table that is not transactional as an external one with this mark. */
  private static final String TRANSLATED = "TRANSLATED_TO_EXTERNAL";

  private Tables() {}

  static Optional<org.apache.hadoop.hive.metastore.api.Table> find(Iface metastore, TableName name)
      throws TException {
    GetTableRequest request = new GetTableRequest(name.database(), name.table());
    // Claimed only to be shown such tables, and then to refuse them by name.
    request.setCapabilities(new ClientCapabilities(List.of(ClientCapability.INSERT_ONLY_TABLES)));
    return Connection.find(metastore, each -> each.get_table_req(request).getTable());
  }

  static void put(Iface metastore, Table table) throws TException {
    TableName name = table.name();
    var existing = find(metastore, name);
    var stored = existing.orElseGet(org.apache.hadoop.hive.metastore.api.Table::new);
    Map<String, String> properties = new HashMap<>(table.properties());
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
    if (existing.isPresent()) {
      metastore.alter_table_with_environment_context(
          name.database(), name.table(), stored, ToThrift.keepingStatistics());
    } else {
      metastore.create_table_with_environment_context(stored, ToThrift.keepingStatistics());
    }
    Constraints.write(metastore, name, table.constraints());
  }

  /** The Metastore moves a table's folder unless the same call names another place for it. */
  static void rename(Iface metastore, CatalogChange.RenameTable rename, List<CatalogChange> later)
      throws TException {
    var stored = find(metastore, rename.from()).orElse(null);
    if (stored == null) {
      return;
    }
    TableName to = rename.to();
    for (CatalogChange change : later) {
      if (change instanceof CatalogChange.PutTable put && put.table().name().equals(to)) {
        stored.setSd(ToThrift.storage(put.table().storage(), stored.getSd()));
      }
    }
    stored.setDbName(to.database());
    stored.setTableName(to.table());
    // With the mark it would move the folder in any case.
    String mark = stored.getParameters().remove(TRANSLATED);
    metastore.alter_table_with_environment_context(
        rename.from().database(), rename.from().table(), stored, ToThrift.keepingStatistics());
    if (mark != null) {
      stored.putToParameters(TRANSLATED, mark);
      metastore.alter_table_with_environment_context(
          to.database(), to.table(), stored, ToThrift.keepingStatistics());
    }
  }

  static void drop(Iface metastore, TableName name) throws TException {
    if (find(metastore, name).isPresent()) {
      metastore.drop_table(name.database(), name.table(), /* deleteData= */ false);
    }
  }

  private static TableType typeOf(Table table) {
    return switch (table.kind()) {
      case MANAGED -> TableType.MANAGED_TABLE;
      case EXTERNAL -> TableType.EXTERNAL_TABLE;
      case VIEW -> TableType.VIRTUAL_VIEW;
    };
  }
}
