package dev.skep.semantic.catalog;

import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.MapType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.type.StructType;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How a catalog records an Iceberg table, in Hive's terms: as an external table without partition
 * columns, whose properties lead to its metadata. A session's catalog shows it with the columns and
 * properties of that metadata, and with {@link Note}s, which are never stored.
 */
public final class IcebergRecord {
  public static final String HANDLER = "org.apache.iceberg.mr.hive.HiveIcebergStorageHandler";
  public static final String HANDLER_KEY = "storage_handler";
  public static final String TYPE_KEY = "table_type";
  public static final String METADATA_LOCATION = "metadata_location";
  public static final String PREVIOUS_METADATA_LOCATION = "previous_metadata_location";
  public static final String FILE_FORMAT = "write.format.default";
  public static final String PURGE = "external.table.purge";

  /** With "false", nothing deletes the files that the metadata lists. */
  public static final String COLLECTS_GARBAGE = "gc.enabled";

  /** Names another catalog that keeps track of the metadata. */
  public static final String CATALOG = "iceberg.catalog";

  public static final StorageFormat FORMAT =
      new StorageFormat(
          "org.apache.iceberg.mr.hive.HiveIcebergSerDe",
          "org.apache.iceberg.mr.hive.HiveIcebergInputFormat",
          "org.apache.iceberg.mr.hive.HiveIcebergOutputFormat",
          Map.of());

  /** The properties that any commit may change. */
  private static final Set<String> OF_VERSION =
      Set.of(
          METADATA_LOCATION,
          PREVIOUS_METADATA_LOCATION,
          "metadata_hash",
          "snapshot-count",
          "current-snapshot-id",
          "current-snapshot-summary",
          "current-snapshot-timestamp-ms");

  /** The properties that only repeat what the metadata says. */
  private static final Set<String> OF_DEFINITION =
      Set.of("uuid", "current-schema", "default-partition-spec", "default-sort-order");

  private static final String NOTE_PREFIX = "skep.iceberg.";

  /** What a statement knows of the table. Notes travel among the SerDe's properties. */
  public enum Note {
    /** The table has no metadata yet: it is about to be created, or a script is being checked. */
    NEW,
    PARTITIONING,
    /** The id of the schema whose columns the table is shown with. */
    SCHEMA,
    BRANCH,
    SNAPSHOT,
    METADATA_TABLE;

    private String key() {
      return NOTE_PREFIX + name().toLowerCase(Locale.ROOT);
    }

    public Optional<String> in(Table table) {
      return Optional.ofNullable(table.storage().format().properties().get(key()));
    }

    public Table set(Table table, Object value) {
      Map<String, String> notes = new TreeMap<>(table.storage().format().properties());
      notes.put(key(), value.toString());
      return withSerDeProperties(table, notes);
    }
  }

  private IcebergRecord() {}

  public static boolean is(Table table) {
    return is(table.properties());
  }

  public static boolean is(Map<String, String> properties) {
    return "ICEBERG".equalsIgnoreCase(properties.get(TYPE_KEY))
        || HANDLER.equals(properties.get(HANDLER_KEY));
  }

  /**
   * The record of a table to create. The partition columns of {@code plain} become its last
   * columns, and a table that was not declared external owns its files.
   *
   * @param fileFormat parquet, orc or avro
   */
  public static Table define(Table plain, List<PartitionTransform> transforms, String fileFormat) {
    Map<String, String> properties = new TreeMap<>(plain.properties());
    properties.putAll(Map.of(TYPE_KEY, "ICEBERG", HANDLER_KEY, HANDLER, FILE_FORMAT, fileFormat));
    if (plain.kind() == Table.Kind.MANAGED) {
      properties.put("EXTERNAL", "TRUE");
      properties.putIfAbsent(PURGE, "TRUE");
    }
    List<TableColumn> columns = plain.allColumns().stream().map(IcebergRecord::storable).toList();
    Table table =
        plain
            .withKind(plain.kind() == Table.Kind.MANAGED ? Table.Kind.EXTERNAL : plain.kind())
            .withPartitionColumns(List.of())
            .withProperties(properties)
            .withStorage(new Storage(columns, FORMAT, plain.storage().location()));
    return Note.NEW.set(withPartitioning(table, transforms), true);
  }

  /** How new files are partitioned; nothing for a table of another layout. */
  public static List<PartitionTransform> partitioning(Table table) {
    return Note.PARTITIONING.in(table).filter(text -> !text.isEmpty()).stream()
        .flatMap(text -> Stream.of(text.split("/")))
        .map(item -> item.split("="))
        .map(pair -> PartitionTransform.parse(pair[1], PartitionNames.unescape(pair[0])))
        .toList();
  }

  public static Table withPartitioning(Table table, List<PartitionTransform> transforms) {
    return Note.PARTITIONING.set(
        table,
        transforms.stream()
            .map(each -> PartitionNames.escape(each.column()) + "=" + each.function())
            .collect(Collectors.joining("/")));
  }

  /** The branch that a statement has named. */
  public static Optional<String> branch(Table table) {
    return Note.BRANCH.in(table);
  }

  /** Whether a statement has named a snapshot, a tag or a metadata table. */
  public static boolean isReadOnly(Table table) {
    return Note.SNAPSHOT.in(table).isPresent() || Note.METADATA_TABLE.in(table).isPresent();
  }

  /** Whether commits keep a property up to date, so that users neither set nor copy it. */
  public static boolean isDerived(String key) {
    return OF_VERSION.contains(key) || OF_DEFINITION.contains(key);
  }

  /** Whether a property sends files or commits elsewhere than the record's location and catalog. */
  public static boolean namesAnotherPlace(String key) {
    return key.equals(CATALOG)
        || key.equals("name")
        || key.matches("write\\.(.*\\.path|.*-location|location-provider\\.impl)");
  }

  /** What stays the same while only rows change. A table of another layout is returned as it is. */
  public static Table withoutVersion(Table table) {
    if (!is(table)) {
      return table;
    }
    Map<String, String> properties = new TreeMap<>(table.properties());
    properties.keySet().removeAll(OF_VERSION);
    Map<String, String> notes = new TreeMap<>(table.storage().format().properties());
    notes.remove(Note.BRANCH.key());
    return withSerDeProperties(table.withProperties(properties), notes);
  }

  public static Table withoutNotes(Table table) {
    Map<String, String> rest = new TreeMap<>(table.storage().format().properties());
    rest.keySet().removeIf(key -> key.startsWith(NOTE_PREFIX));
    return withSerDeProperties(table, rest);
  }

  /** Iceberg has no small integers and no lengths of text, so those types are widened. */
  public static TableColumn storable(TableColumn column) {
    return new TableColumn(column.name(), storable(column.declaredType()), column.comment());
  }

  private static DataType storable(DataType type) {
    if (type instanceof ArrayType array) {
      return new ArrayType(storable(array.element()));
    } else if (type instanceof MapType map) {
      return new MapType(storable(map.key()), storable(map.value()));
    } else if (type instanceof StructType struct) {
      return new StructType(
          struct.fields().stream()
              .map(field -> new Field(field.name(), storable(field.type())))
              .toList());
    } else if (type == PrimitiveType.TINYINT || type == PrimitiveType.SMALLINT) {
      return PrimitiveType.INT;
    }
    return type.isCharacter() ? PrimitiveType.STRING : type;
  }

  private static Table withSerDeProperties(Table table, Map<String, String> properties) {
    Storage storage = table.storage();
    return table.withStorage(storage.withFormat(storage.format().withProperties(properties)));
  }
}
