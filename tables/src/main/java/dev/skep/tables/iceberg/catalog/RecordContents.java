package dev.skep.tables.iceberg.catalog;

import dev.skep.exec.error.ErrorCode;
import dev.skep.semantic.catalog.Estimates;
import dev.skep.semantic.catalog.IcebergRecord;
import dev.skep.semantic.catalog.IcebergRecord.Note;
import dev.skep.semantic.catalog.Table;
import dev.skep.tables.iceberg.schema.IcebergSpecs;
import dev.skep.tables.iceberg.schema.IcebergTypes;
import dev.skep.tables.iceberg.schema.WriteDefaults;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.iceberg.PartitionSpecParser;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.SortOrderParser;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;

/** What the catalog's record of a table repeats of its metadata, and the reverse. */
public final class RecordContents {
  /** The property with a table's name in another catalog, if that is not its own. */
  static final String FOREIGN_NAME = "name";

  /** These belong to the record alone. */
  private static final Set<String> OF_RECORD =
      Set.of(
          IcebergRecord.TYPE_KEY,
          IcebergRecord.HANDLER_KEY,
          IcebergRecord.CATALOG,
          IcebergRecord.PURGE,
          FOREIGN_NAME,
          "EXTERNAL",
          "TRANSLATED_TO_EXTERNAL",
          Table.LAST_CHANGE,
          Table.BUCKETING_VERSION);

  /** The longest value that every Metastore's database holds. */
  private static final int LONGEST_PROPERTY = 4000;

  private RecordContents() {}

  /** The table as a statement sees it. */
  static Table shown(Table record, TableMetadata metadata) {
    Table table = WriteDefaults.addTo(repeating(record, metadata), metadata.schema());
    table = IcebergRecord.withPartitioning(table, IcebergSpecs.transforms(metadata.spec()));
    return Note.SCHEMA.set(table, metadata.currentSchemaId());
  }

  /** The record that leads to a metadata file, with what Iceberg's HiveCatalog puts beside it. */
  static Table pointingAt(String location, Table record, TableMetadata metadata) {
    Table table = repeating(IcebergRecord.withoutNotes(record), metadata);
    Map<String, String> properties = new TreeMap<>(table.properties());
    String previous = properties.put(IcebergRecord.METADATA_LOCATION, location);
    if (previous != null && !previous.equals(location)) {
      properties.put(IcebergRecord.PREVIOUS_METADATA_LOCATION, previous);
    }
    Map.of(
            TableProperties.CURRENT_SCHEMA,
            SchemaParser.toJson(metadata.schema()),
            TableProperties.DEFAULT_PARTITION_SPEC,
            metadata.spec().isPartitioned() ? PartitionSpecParser.toJson(metadata.spec()) : "",
            TableProperties.DEFAULT_SORT_ORDER,
            metadata.sortOrder().isSorted() ? SortOrderParser.toJson(metadata.sortOrder()) : "")
        .forEach(
            (key, json) -> properties.compute(key, (same, old) -> json.isEmpty() ? null : json));
    properties
        .entrySet()
        .removeIf(entry -> entry.getValue().length() > LONGEST_PROPERTY && isCopy(entry, metadata));
    return table.withProperties(properties);
  }

  /** The record of a table that another catalog keeps: it repeats nothing that may grow stale. */
  static Table referringTo(Table record, TableMetadata metadata) {
    Map<String, String> properties = new TreeMap<>(record.properties());
    properties.keySet().retainAll(OF_RECORD);
    return repeating(IcebergRecord.withoutNotes(record), metadata).withProperties(properties);
  }

  public static boolean isOfRecord(String key) {
    return OF_RECORD.contains(key);
  }

  /** Refuses properties that would make a table unreadable. */
  public static void checkProperties(Map<String, String> properties) {
    String version = properties.getOrDefault(TableProperties.FORMAT_VERSION, "2");
    if (!version.matches("[123]")) {
      throw ErrorCode.UNSUPPORTED.raise("Iceberg's format version " + version);
    } else if (properties.containsKey("encryption.key-id")) {
      throw ErrorCode.UNSUPPORTED.raise("an encrypted Iceberg table");
    } else if (Boolean.parseBoolean(properties.get("transactional"))) {
      throw ErrorCode.UNSUPPORTED.raise("the property transactional for an Iceberg table");
    }
  }

  /** Those of a table's properties that its metadata keeps, with its format version. */
  public static Map<String, String> ofMetadata(Table table) {
    Map<String, String> properties = Estimates.removeFrom(table.properties());
    properties.keySet().removeIf(key -> OF_RECORD.contains(key) || IcebergRecord.isDerived(key));
    return properties;
  }

  /** As in Hive, a table that can have delete files uses them unless it says otherwise. */
  public static Map<String, String> withChangeModes(Map<String, String> properties) {
    Map<String, String> all = new TreeMap<>(properties);
    if (!"1".equals(all.get(TableProperties.FORMAT_VERSION))) {
      List.of(TableProperties.DELETE_MODE, TableProperties.UPDATE_MODE, TableProperties.MERGE_MODE)
          .forEach(key -> all.putIfAbsent(key, "merge-on-read"));
    }
    return all;
  }

  /** The metadata of a table that has none yet. */
  static TableMetadata first(Table table) {
    Schema schema = IcebergTypes.schema(table.storage().columns());
    checkProperties(table.properties());
    return TableMetadata.newTableMetadata(
        schema,
        IcebergSpecs.spec(IcebergRecord.partitioning(table), schema),
        table.storage().location(),
        withChangeModes(ofMetadata(table)));
  }

  private static boolean isCopy(Map.Entry<String, String> property, TableMetadata metadata) {
    return metadata.properties().containsKey(property.getKey())
        || TableProperties.RESERVED_PROPERTIES.contains(property.getKey());
  }

  private static Table repeating(Table record, TableMetadata metadata) {
    Map<String, String> properties = Estimates.removeFrom(record.properties());
    properties.keySet().removeIf(key -> key.startsWith("current-snapshot-"));
    metadata
        .properties()
        .forEach(
            (key, value) -> {
              if (!OF_RECORD.contains(key) && !IcebergRecord.isDerived(key)) {
                properties.put(key, value);
              }
            });
    properties.put(TableProperties.FORMAT_VERSION, Integer.toString(metadata.formatVersion()));
    checkProperties(properties);
    properties.put(TableProperties.SNAPSHOT_COUNT, Integer.toString(metadata.snapshots().size()));
    if (metadata.uuid() != null) {
      properties.put(TableProperties.UUID, metadata.uuid());
    }
    Snapshot snapshot = metadata.currentSnapshot();
    if (snapshot != null) {
      properties.put(TableProperties.CURRENT_SNAPSHOT_ID, Long.toString(snapshot.snapshotId()));
      properties.put(
          TableProperties.CURRENT_SNAPSHOT_TIMESTAMP, Long.toString(snapshot.timestampMillis()));
      Map<String, String> summary = snapshot.summary() == null ? Map.of() : snapshot.summary();
      Map.of(
              "numFiles", SnapshotSummary.TOTAL_DATA_FILES_PROP,
              "numRows", SnapshotSummary.TOTAL_RECORDS_PROP,
              "totalSize", SnapshotSummary.TOTAL_FILE_SIZE_PROP)
          .forEach((key, total) -> properties.compute(key, (same, old) -> summary.get(total)));
    }
    return WriteDefaults.removeFrom(record)
        .withProperties(properties)
        .withStorage(
            record
                .storage()
                .withColumns(IcebergTypes.columns(metadata.schema()))
                .withLocation(metadata.location()));
  }
}
