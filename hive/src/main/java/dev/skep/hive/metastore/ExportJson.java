package dev.skep.hive.metastore;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skep.exec.error.ErrorCode;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.Storage;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableExport;
import dev.skep.semantic.catalog.TableName;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.metastore.api.SkewedInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.thrift.TDeserializer;
import org.apache.thrift.TException;
import org.apache.thrift.TSerializer;
import org.apache.thrift.protocol.TJSONProtocol;

/**
 * An export's {@code _metadata}: a JSON object whose table and partitions are strings, each of
 * which holds a record of the Metastore in Thrift's JSON protocol.
 */
public final class ExportJson implements TableExport.Codec {
  private static final String VERSION = "0.2";

  @Override
  public String encode(TableExport export) {
    Table table = export.table();
    ObjectNode json = JsonNodeFactory.instance.objectNode().put("version", VERSION);
    try {
      TSerializer serializer = new TSerializer(new TJSONProtocol.Factory());
      json.put("table", text(serializer.serialize(record(table))));
      ArrayNode partitions = json.putArray("partitions");
      for (Partition partition : export.partitions()) {
        partitions.add(text(serializer.serialize(record(table.name(), partition))));
      }
    } catch (TException e) {
      throw ErrorCode.CATALOG_FAILED.raise("cannot describe " + table.name()).causedBy(e);
    }
    return json.toString();
  }

  @Override
  public TableExport decode(String text, String path) {
    try {
      JsonNode json = new ObjectMapper().readTree(text);
      if (!json.path("version").asText().startsWith("0.") || !json.path("table").isTextual()) {
        throw ErrorCode.INVALID_PATH.raise(
            path, "it is not a table's export of version " + VERSION);
      } else if (json.has("repl.scope")) {
        throw ErrorCode.UNSUPPORTED.raise(
            "importing " + path + ", which was made for replication,");
      }
      TDeserializer deserializer = new TDeserializer(new TJSONProtocol.Factory());
      var table = new org.apache.hadoop.hive.metastore.api.Table();
      deserializer.deserialize(table, bytes(json.path("table")));
      if (!table.isSetDbName() || !table.isSetTableName() || !table.isSetTableType()) {
        throw ErrorCode.INVALID_PATH.raise(path, "it names no table");
      }
      FromThrift reader = new FromThrift(new TableName(table.getDbName(), table.getTableName()));
      List<Partition> partitions = new ArrayList<>();
      for (JsonNode each : json.path("partitions")) {
        var partition = new org.apache.hadoop.hive.metastore.api.Partition();
        deserializer.deserialize(partition, bytes(each));
        if (!partition.isSetValues() || partition.getValuesSize() != table.getPartitionKeysSize()) {
          throw ErrorCode.INVALID_PATH.raise(path, "a partition does not fit its table");
        }
        partitions.add(reader.partition(partition));
      }
      return new TableExport(reader.table(table, List.of()), partitions);
    } catch (JsonProcessingException | TException e) {
      throw ErrorCode.INVALID_PATH.raise(path, "it is damaged, or no export").causedBy(e);
    }
  }

  private static org.apache.hadoop.hive.metastore.api.Table record(Table table) {
    var record = new org.apache.hadoop.hive.metastore.api.Table();
    record.setDbName(table.name().database());
    record.setTableName(table.name().table());
    record.setOwner(table.owner());
    record.setCreateTime((int) table.created().getEpochSecond());
    record.setTableType(table.typeName());
    record.setSd(descriptor(table.storage()));
    record.setPartitionKeys(ToThrift.columns(table.partitionColumns()));
    record.setParameters(table.properties());
    return record;
  }

  private static org.apache.hadoop.hive.metastore.api.Partition record(
      TableName table, Partition partition) {
    return new org.apache.hadoop.hive.metastore.api.Partition(
        partition.values(),
        table.database(),
        table.table(),
        0,
        0,
        descriptor(partition.storage()),
        partition.properties());
  }

  /** Hive expects the fields that a Metastore would have filled in. */
  private static StorageDescriptor descriptor(Storage storage) {
    StorageDescriptor descriptor = ToThrift.storage(storage, null);
    descriptor.setParameters(Map.of());
    descriptor.setSkewedInfo(new SkewedInfo(List.of(), List.of(), Map.of()));
    return descriptor;
  }

  private static String text(byte[] utf8) {
    return new String(utf8, StandardCharsets.UTF_8);
  }

  private static byte[] bytes(JsonNode string) {
    return string.asText().getBytes(StandardCharsets.UTF_8);
  }
}
