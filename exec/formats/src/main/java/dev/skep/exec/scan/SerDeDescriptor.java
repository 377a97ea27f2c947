package dev.skep.exec.scan;

import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.format.avro.AvroSchemas;
import dev.skep.exec.format.binary.LazyBinarySerDe;
import dev.skep.exec.format.delimited.DelimitedSerDe;
import dev.skep.exec.format.record.SerDe;
import dev.skep.exec.format.serde.CsvSerDe;
import dev.skep.exec.format.serde.JsonSerDe;
import dev.skep.exec.format.serde.RegexSerDe;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.PrimitiveType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A SerDe by Hive's names for it, with its code and its say in a table's columns. No other class
 * tests the name of a SerDe. Of several class names, the first is the one that new tables get.
 */
public enum SerDeDescriptor {
  DELIMITED(
      "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe",
      "org.apache.hadoop.hive.serde2.MetadataTypedColumnsetSerDe"),
  MULTI_DELIMITED(
      "org.apache.hadoop.hive.serde2.MultiDelimitSerDe",
      "org.apache.hadoop.hive.contrib.serde2.MultiDelimitSerDe"),
  DELIMITED_JSON("org.apache.hadoop.hive.serde2.DelimitedJSONSerDe"),
  CSV("org.apache.hadoop.hive.serde2.OpenCSVSerde"),
  JSON("org.apache.hadoop.hive.serde2.JsonSerDe", "org.apache.hive.hcatalog.data.JsonSerDe"),
  REGEX(
      "org.apache.hadoop.hive.serde2.RegexSerDe",
      "org.apache.hadoop.hive.contrib.serde2.RegexSerDe"),
  LAZY_BINARY("org.apache.hadoop.hive.serde2.lazybinary.LazyBinarySerDe"),
  TEXT_COLUMNAR("org.apache.hadoop.hive.serde2.columnar.ColumnarSerDe"),
  BINARY_COLUMNAR("org.apache.hadoop.hive.serde2.columnar.LazyBinaryColumnarSerDe"),
  AVRO("org.apache.hadoop.hive.serde2.avro.AvroSerDe"),
  ORC("org.apache.hadoop.hive.ql.io.orc.OrcSerde"),
  PARQUET(
      "org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe",
      "parquet.hive.serde.ParquetHiveSerDe"),

  /** Stands in the record of an Iceberg table, whose files each have a format of their own. */
  ICEBERG("org.apache.iceberg.mr.hive.HiveIcebergSerDe"),

  /** Any other class, from users' jars or Hive's. */
  HOSTED;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> classNames;

  SerDeDescriptor(String... classNames) {
    this.classNames = List.of(classNames);
  }

  public static SerDeDescriptor of(StorageFormat storage) {
    for (SerDeDescriptor serDe : values()) {
      if (serDe.classNames.contains(storage.serde())) {
        return serDe;
      }
    }
    return HOSTED;
  }

  /** Whether {@link #columns} may differ from those declared. */
  public boolean decidesColumns() {
    return this == CSV || replacesDeclaredColumns();
  }

  /** Whether the catalog and DESCRIBE, too, take the columns from this SerDe. */
  public boolean replacesDeclaredColumns() {
    return this == AVRO || this == HOSTED;
  }

  /** Properties that hold the schema as it is now, if the table only says where it lies. */
  public Map<String, String> pinnedSchema(StorageFormat storage, Settings settings) {
    return this == AVRO ? AvroSchemas.pinned(storage, settings) : Map.of();
  }

  /** A table's columns: those declared, unless this SerDe has a say in them. */
  public List<Field> columns(StorageFormat storage, List<Field> declared, Settings settings) {
    return switch (this) {
      case CSV ->
          declared.stream().map(column -> new Field(column.name(), PrimitiveType.STRING)).toList();
      case AVRO -> AvroSchemas.columns(storage, declared, settings);
      case HOSTED -> FormatHost.load().columns(storage, declared, settings);
      case DELIMITED,
          MULTI_DELIMITED,
          DELIMITED_JSON,
          JSON,
          REGEX,
          LAZY_BINARY,
          TEXT_COLUMNAR,
          BINARY_COLUMNAR,
          ORC,
          PARQUET,
          ICEBERG ->
          declared;
    };
  }

  /** The comments that replace those declared, by column; null if the declared ones stand. */
  public @Nullable Map<String, String> comments(StorageFormat storage, Settings settings) {
    return this == AVRO ? AvroSchemas.comments(storage, settings) : null;
  }

  /** Whether Hive's DESCRIBE asks this SerDe for the columns, and gets them without comments. */
  public boolean describesColumns() {
    return this == JSON;
  }

  String className() {
    return classNames.get(0);
  }

  /** The code for byte records; null if the SerDe is hosted, or works only with its own format. */
  @Nullable SerDe forRecords() {
    return switch (this) {
      case DELIMITED -> DelimitedSerDe.SIMPLE;
      case MULTI_DELIMITED -> DelimitedSerDe.MULTI;
      case DELIMITED_JSON -> DelimitedSerDe.JSON_NESTED;
      case CSV -> new CsvSerDe();
      case JSON -> new JsonSerDe();
      case REGEX -> new RegexSerDe();
      case LAZY_BINARY -> new LazyBinarySerDe();
      case TEXT_COLUMNAR, BINARY_COLUMNAR, AVRO, ORC, PARQUET, ICEBERG, HOSTED -> null;
    };
  }
}
