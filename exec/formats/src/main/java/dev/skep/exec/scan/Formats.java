package dev.skep.exec.scan;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.format.FileFormat;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.format.avro.AvroFormat;
import dev.skep.exec.format.avro.AvroSchemas;
import dev.skep.exec.format.binary.LazyBinarySerDe;
import dev.skep.exec.format.delimited.DelimitedSerDe;
import dev.skep.exec.format.orc.OrcFormat;
import dev.skep.exec.format.parquet.ParquetFormat;
import dev.skep.exec.format.record.Container;
import dev.skep.exec.format.record.RecordFormat;
import dev.skep.exec.format.record.SerDe;
import dev.skep.exec.format.sequence.CellEncoding;
import dev.skep.exec.format.sequence.RcFileFormat;
import dev.skep.exec.format.sequence.SequenceFiles;
import dev.skep.exec.format.serde.CsvFiles;
import dev.skep.exec.format.serde.CsvSerDe;
import dev.skep.exec.format.serde.JsonSerDe;
import dev.skep.exec.format.serde.RegexSerDe;
import dev.skep.exec.format.text.TextFiles;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.PrimitiveType;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the format that a table's class names stand for. Each is loaded when first used. */
public final class Formats {
  /** The SerDes that work with their own InputFormat alone. */
  private static final Set<String> TIED_SERDES =
      Set.of(
          HiveNames.ORC_SERDE,
          HiveNames.PARQUET_SERDE,
          "parquet.hive.serde.ParquetHiveSerDe",
          HiveNames.AVRO_SERDE,
          HiveNames.BINARY_COLUMNAR_SERDE,
          HiveNames.TEXT_COLUMNAR_SERDE);

  private Formats() {}

  /** What {@code STORED AS name} means, in any letter case. */
  public static Optional<StorageFormat> storedAs(String name) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "textfile" -> named(HiveNames.SIMPLE_SERDE, HiveNames.TEXT_INPUT, HiveNames.TEXT_OUTPUT);
      case "jsonfile" -> named(HiveNames.JSON_SERDE, HiveNames.TEXT_INPUT, HiveNames.TEXT_OUTPUT);
      case "sequencefile" ->
          named(HiveNames.SIMPLE_SERDE, HiveNames.SEQUENCE_INPUT, HiveNames.SEQUENCE_OUTPUT);
      case "rcfile" ->
          named(HiveNames.BINARY_COLUMNAR_SERDE, HiveNames.RCFILE_INPUT, HiveNames.RCFILE_OUTPUT);
      case "avro", "avrofile" ->
          named(HiveNames.AVRO_SERDE, HiveNames.AVRO_INPUT, HiveNames.AVRO_OUTPUT);
      case "orc", "orcfile" ->
          named(HiveNames.ORC_SERDE, HiveNames.ORC_INPUT, HiveNames.ORC_OUTPUT);
      case "parquet", "parquetfile" ->
          named(HiveNames.PARQUET_SERDE, HiveNames.PARQUET_INPUT, HiveNames.PARQUET_OUTPUT);
      default -> Optional.empty();
    };
  }

  /** Skep's own code where it has it; other classes are looked for in users' jars and Hive's. */
  public static FileFormat of(StorageFormat storage) {
    FileFormat whole = wholeFormat(storage);
    if (whole != null) {
      return whole;
    } else if (TIED_SERDES.contains(storage.serde())) {
      throw ErrorCode.UNSUPPORTED.raise(
          "the SerDe " + storage.serde() + " with the InputFormat " + storage.inputFormat());
    }
    Container input = input(storage);
    Container output = output(storage.outputFormat());
    SerDe serDe = serDe(storage.serde());
    return input != null && output != null && serDe != null
        ? new RecordFormat(input, output, serDe)
        : FormatHost.load().format(input, output, serDe);
  }

  /** The format in which a partition is read, given the table's and its own. */
  public static StorageFormat ofPartition(StorageFormat table, StorageFormat partition) {
    return table.serde().equals(HiveNames.AVRO_SERDE)
            && partition.serde().equals(HiveNames.AVRO_SERDE)
        ? AvroSchemas.withSchemaOf(table, partition)
        : partition;
  }

  /** A table's columns: those declared, unless its SerDe has a say in them. */
  public static List<Field> columns(
      StorageFormat storage, List<Field> declared, Settings settings) {
    return switch (storage.serde()) {
      case HiveNames.CSV_SERDE ->
          declared.stream().map(column -> new Field(column.name(), PrimitiveType.STRING)).toList();
      case HiveNames.AVRO_SERDE -> AvroSchemas.columns(storage, declared, settings);
      default ->
          isKnown(storage.serde())
              ? declared
              : FormatHost.load().columns(storage, declared, settings);
    };
  }

  /** The comments that replace those declared, by column; null if the declared ones stand. */
  public static @Nullable Map<String, String> comments(StorageFormat storage, Settings settings) {
    return storage.serde().equals(HiveNames.AVRO_SERDE)
        ? AvroSchemas.comments(storage, settings)
        : null;
  }

  /** The SerDe of lines that are in no file. */
  static SerDe lineSerDe(String className) {
    SerDe own = serDe(className);
    return own != null ? own : FormatHost.load().lineSerDe();
  }

  /** The formats whose files say how their rows are encoded; null for any other. */
  private static @Nullable FileFormat wholeFormat(StorageFormat storage) {
    if (!isKnown(storage.serde())) {
      return null;
    }
    return switch (storage.inputFormat()) {
      case HiveNames.ORC_INPUT -> new OrcFormat();
      case HiveNames.PARQUET_INPUT, "parquet.hive.DeprecatedParquetInputFormat" ->
          new ParquetFormat();
      case HiveNames.RCFILE_INPUT -> new RcFileFormat(cellEncoding(storage.serde()));
      case HiveNames.AVRO_INPUT -> new AvroFormat();
      default -> null;
    };
  }

  private static boolean isKnown(String serDe) {
    return TIED_SERDES.contains(serDe) || serDe(serDe) != null;
  }

  private static @Nullable Container input(StorageFormat storage) {
    return switch (storage.inputFormat()) {
      case HiveNames.TEXT_INPUT ->
          storage.serde().equals(HiveNames.CSV_SERDE) ? new CsvFiles() : TextFiles.LINES;
      case HiveNames.SEQUENCE_INPUT -> new SequenceFiles();
      default -> null;
    };
  }

  private static @Nullable Container output(String className) {
    return switch (className) {
      case HiveNames.TEXT_OUTPUT,
          HiveNames.IO + "IgnoreKeyTextOutputFormat",
          "org.apache.hadoop.mapred.TextOutputFormat" ->
          TextFiles.LINES;
      case HiveNames.IO + "HiveBinaryOutputFormat" -> TextFiles.UNTERMINATED;
      case HiveNames.SEQUENCE_OUTPUT, "org.apache.hadoop.mapred.SequenceFileOutputFormat" ->
          new SequenceFiles();
      default -> null;
    };
  }

  private static @Nullable SerDe serDe(String className) {
    return switch (className) {
      case HiveNames.SIMPLE_SERDE, HiveNames.SERDE + "MetadataTypedColumnsetSerDe" ->
          DelimitedSerDe.SIMPLE;
      case HiveNames.SERDE + "MultiDelimitSerDe",
          "org.apache.hadoop.hive.contrib.serde2.MultiDelimitSerDe" ->
          DelimitedSerDe.MULTI;
      case HiveNames.SERDE + "DelimitedJSONSerDe" -> DelimitedSerDe.JSON_NESTED;
      case HiveNames.CSV_SERDE -> new CsvSerDe();
      case HiveNames.JSON_SERDE, "org.apache.hive.hcatalog.data.JsonSerDe" -> new JsonSerDe();
      case HiveNames.SERDE + "RegexSerDe", "org.apache.hadoop.hive.contrib.serde2.RegexSerDe" ->
          new RegexSerDe();
      case HiveNames.SERDE + "lazybinary.LazyBinarySerDe" -> new LazyBinarySerDe();
      default -> null;
    };
  }

  private static CellEncoding cellEncoding(String serDe) {
    return switch (serDe) {
      case HiveNames.BINARY_COLUMNAR_SERDE -> CellEncoding.BINARY;
      case HiveNames.TEXT_COLUMNAR_SERDE -> CellEncoding.TEXT;
      default -> throw ErrorCode.UNSUPPORTED.raise("an RCFile with the SerDe " + serDe);
    };
  }

  private static Optional<StorageFormat> named(String serDe, String input, String output) {
    return Optional.of(new StorageFormat(serDe, input, output, Map.of()));
  }
}
