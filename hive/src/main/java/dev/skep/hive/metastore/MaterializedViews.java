package dev.skep.hive.metastore;

import dev.skep.exec.error.ErrorCode;
import dev.skep.semantic.catalog.Materialization;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.catalog.View;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.CreationMetadata;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/** The part of a Metastore's table that only a materialized view has. */
final class MaterializedViews {
  private MaterializedViews() {}

  /** Null for any other table. */
  static @Nullable Materialization read(org.apache.hadoop.hive.metastore.api.Table stored) {
    if (!Materialization.TYPE.equals(stored.getTableType())) {
      return null;
    }
    List<String> columns =
        Stream.of(stored.getSd().getCols(), stored.getPartitionKeys())
            .flatMap(fields -> FromThrift.list(fields).stream())
            .map(field -> field.getName())
            .toList();
    CreationMetadata creation = stored.getCreationMetadata();
    return new Materialization(
        new View(stored.getViewExpandedText(), stored.getDbName(), columns),
        stored.isRewriteEnabled(),
        creation == null
            ? List.of()
            : creation.getTablesUsed().stream()
                .map(name -> name.split("\\.", 2))
                .map(parts -> new TableName(parts[0], parts[1]))
                .toList(),
        creation == null ? "" : Objects.requireNonNullElse(creation.getValidTxnList(), ""));
  }

  /**
   * Lays a table's materialization, if it has one, over the record that is about to be stored. The
   * creation metadata of a view that exists changes only by a call of its own, which is made here.
   */
  static void write(
      Client client, Table table, org.apache.hadoop.hive.metastore.api.Table stored, boolean exists)
      throws TException {
    Materialization view = table.materialization();
    if (view == null) {
      return;
    } else if (client.isVersion2()) {
      throw ErrorCode.UNSUPPORTED.raise("a materialized view in a Metastore 2");
    }
    stored.setTableType(Materialization.TYPE);
    Materialization old = exists ? read(stored) : null;
    stored.setRewriteEnabled(view.rewriteEnabled());
    if (!view.query().text().equals(stored.getViewExpandedText())) {
      stored.setViewOriginalText(view.query().text());
      stored.setViewExpandedText(ViewText.expanded(table, view.query()));
    }
    TableName name = table.name();
    CreationMetadata creation =
        new CreationMetadata(
            client.catalog(),
            name.database(),
            name.table(),
            view.sources().stream().map(TableName::toString).collect(Collectors.toSet()));
    creation.setValidTxnList(view.snapshot().isEmpty() ? null : view.snapshot());
    if (old == null) {
      stored.setCreationMetadata(creation);
    } else if (!old.snapshot().equals(view.snapshot()) || !old.sources().equals(view.sources())) {
      client
          .thrift()
          .update_creation_metadata(client.catalog(), name.database(), name.table(), creation);
    }
  }

  /**
   * The Metastore would leave the creation metadata under the old name, and Hive fails without it.
   */
  static void refuseRename(org.apache.hadoop.hive.metastore.api.Table stored) {
    if (read(stored) != null) {
      throw ErrorCode.UNSUPPORTED.raise("renaming a materialized view in a Metastore");
    }
  }
}
