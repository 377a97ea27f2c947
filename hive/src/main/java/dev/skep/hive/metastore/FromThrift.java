package dev.skep.hive.metastore;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.semantic.catalog.Bucketing;
import dev.skep.semantic.catalog.Constraint;
import dev.skep.semantic.catalog.Database;
import dev.skep.semantic.catalog.IcebergRecord;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.Storage;
import dev.skep.semantic.catalog.StoredFunction;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableColumn;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.catalog.View;
import dev.skep.semantic.storage.SparkTable;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.TableType;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.jspecify.annotations.Nullable;

/** Reads the Metastore's objects. One instance serves one table, whose partitions share columns. */
final class FromThrift {
  /** What Hive records for a type that is too long, if the SerDe gives the columns anyway. */
  private static final String LEFT_TO_SERDE = "<derived from deserializer>";

  private final TableName name;
  private final Map<List<FieldSchema>, List<TableColumn>> parsed = new HashMap<>();

  FromThrift(TableName name) {
    this.name = name;
  }

  static Database database(org.apache.hadoop.hive.metastore.api.Database database) {
    return new Database(
        database.getName(),
        database.getDescription(),
        text(database.getLocationUri()),
        text(database.getOwnerName()),
        properties(database.getParameters()));
  }

  static StoredFunction function(org.apache.hadoop.hive.metastore.api.Function function) {
    return new StoredFunction(
        function.getDbName(),
        function.getFunctionName(),
        function.getClassName(),
        list(function.getResourceUris()).stream()
            .map(uri -> new StoredFunction.Resource(uri.getResourceType().name(), uri.getUri()))
            .toList());
  }

  Table table(org.apache.hadoop.hive.metastore.api.Table table, List<Constraint> constraints) {
    Map<String, String> properties = properties(table.getParameters());
    Table.Kind kind = kind(table.getTableType(), properties);
    Storage storage = storage(table.getSd());
    List<TableColumn> partitionColumns = columns(table.getPartitionKeys());
    View view = null;
    if (kind == Table.Kind.VIEW) {
      view =
          new View(
              text(table.getViewExpandedText()),
              name.database(),
              Stream.concat(storage.columns().stream(), partitionColumns.stream())
                  .map(TableColumn::name)
                  .toList());
    }
    return new Table(
        name,
        kind,
        storage,
        partitionColumns,
        properties,
        view,
        constraints,
        false,
        text(table.getOwner()),
        Instant.ofEpochSecond(table.getCreateTime()),
        MaterializedViews.read(table));
  }

  Partition partition(org.apache.hadoop.hive.metastore.api.Partition partition) {
    return new Partition(
        List.copyOf(partition.getValues()),
        storage(partition.getSd()),
        properties(partition.getParameters()));
  }

  /** Refuses every table whose rows are not simply those in its files. */
  private Table.Kind kind(String type, Map<String, String> properties) {
    if (!IcebergRecord.is(properties)) {
      SparkTable.checkSource(name, properties);
      if (properties.containsKey("storage_handler")) {
        throw refused("stored by " + properties.get("storage_handler"));
      } else if ("ICEBERG-VIEW".equalsIgnoreCase(properties.get(IcebergRecord.TYPE_KEY))) {
        throw refused("an Iceberg view");
      }
    }
    return switch (TableType.valueOf(type)) {
      case MANAGED_TABLE -> Table.Kind.MANAGED;
      case EXTERNAL_TABLE -> Table.Kind.EXTERNAL;
      case MATERIALIZED_VIEW ->
          Boolean.parseBoolean(properties.get("EXTERNAL"))
              ? Table.Kind.EXTERNAL
              : Table.Kind.MANAGED;
      case VIRTUAL_VIEW -> Table.Kind.VIEW;
      default -> throw refused("of the type " + type);
    };
  }

  private SkepException refused(String what) {
    return ErrorCode.UNSUPPORTED.raise("the table " + name + ", which is " + what + ",");
  }

  private Storage storage(@Nullable StorageDescriptor stored) {
    StorageDescriptor descriptor = Objects.requireNonNullElseGet(stored, StorageDescriptor::new);
    Bucketing bucketing = null;
    if (descriptor.getNumBuckets() > 0 && descriptor.getBucketColsSize() > 0) {
      bucketing =
          new Bucketing(
              descriptor.getNumBuckets(),
              List.copyOf(descriptor.getBucketCols()),
              list(descriptor.getSortCols()).stream()
                  .map(key -> new Bucketing.Order(key.getCol(), key.getOrder() == 1))
                  .toList());
    }
    return files(descriptor).withColumns(columns(descriptor.getCols())).withBucketing(bucketing);
  }

  /** The location and the format alone. */
  static Storage files(StorageDescriptor descriptor) {
    SerDeInfo serde = Objects.requireNonNullElseGet(descriptor.getSerdeInfo(), SerDeInfo::new);
    return new Storage(
        List.of(),
        new StorageFormat(
            text(serde.getSerializationLib()),
            text(descriptor.getInputFormat()),
            text(descriptor.getOutputFormat()),
            properties(serde.getParameters())),
        text(descriptor.getLocation()));
  }

  private List<TableColumn> columns(@Nullable List<FieldSchema> fields) {
    return parsed.computeIfAbsent(list(fields), all -> all.stream().map(this::column).toList());
  }

  private TableColumn column(FieldSchema field) {
    if (LEFT_TO_SERDE.equals(field.getType())) {
      return new TableColumn(field.getName(), PrimitiveType.STRING, field.getComment());
    }
    try {
      return new TableColumn(
          field.getName(), MetastoreTypes.parse(field.getType()), field.getComment());
    } catch (SkepException e) {
      throw ErrorCode.INVALID_TYPE
          .raise(field.getType() + " of " + name + "." + field.getName())
          .causedBy(e);
    }
  }

  private static String text(@Nullable String text) {
    return Objects.requireNonNullElse(text, "");
  }

  static <T> List<T> list(@Nullable List<T> list) {
    return Objects.requireNonNullElse(list, List.of());
  }

  private static Map<String, String> properties(@Nullable Map<String, String> properties) {
    return properties == null ? Map.of() : Collections.unmodifiableMap(new TreeMap<>(properties));
  }
}
