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

/** Finds the format that a table's class names stand for. Each is loaded when first used. */
public final class Formats {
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

  /** Throws an error that names the class if it knows no such format. */
  public static FileFormat of(StorageFormat storage) {
    return switch (storage.inputFormat()) {
      case HiveNames.ORC_INPUT -> new OrcFormat();
      case HiveNames.PARQUET_INPUT, "parquet.hive.DeprecatedParquetInputFormat" ->
          new ParquetFormat();
      case HiveNames.RCFILE_INPUT -> new RcFileFormat(cellEncoding(storage.serde()));
      case HiveNames.AVRO_INPUT -> new AvroFormat();
      default -> records(storage);
    };
  }

  /** A table's columns: those declared, unless its SerDe has a say in them. */
  public static List<Field> columns(
      StorageFormat storage, List<Field> declared, Settings settings) {
    return switch (storage.serde()) {
      case HiveNames.CSV_SERDE ->
          declared.stream().map(column -> new Field(column.name(), PrimitiveType.STRING)).toList();
      case HiveNames.AVRO_SERDE -> AvroSchemas.columns(storage, declared, settings);
      default -> declared;
    };
  }

  static RecordFormat records(StorageFormat storage) {
    return new RecordFormat(
        input(storage.inputFormat()), output(storage.outputFormat()), serDe(storage.serde()));
  }

  private static Container input(String className) {
    return switch (className) {
      case HiveNames.TEXT_INPUT -> TextFiles.LINES;
      case HiveNames.SEQUENCE_INPUT -> new SequenceFiles();
      default -> throw ErrorCode.UNSUPPORTED.raise("the InputFormat " + className);
    };
  }

  private static Container output(String className) {
    return switch (className) {
      case HiveNames.TEXT_OUTPUT,
          HiveNames.IO + "IgnoreKeyTextOutputFormat",
          "org.apache.hadoop.mapred.TextOutputFormat" ->
          TextFiles.LINES;
      case HiveNames.IO + "HiveBinaryOutputFormat" -> TextFiles.UNTERMINATED;
      case HiveNames.SEQUENCE_OUTPUT, "org.apache.hadoop.mapred.SequenceFileOutputFormat" ->
          new SequenceFiles();
      default -> throw ErrorCode.UNSUPPORTED.raise("the OutputFormat " + className);
    };
  }

  private static SerDe serDe(String className) {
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
      default -> throw ErrorCode.UNSUPPORTED.raise("the SerDe " + className);
    };
  }

  private static CellEncoding cellEncoding(String serDe) {
    return switch (serDe) {
      case HiveNames.BINARY_COLUMNAR_SERDE -> CellEncoding.BINARY;
      case HiveNames.SERDE + "columnar.ColumnarSerDe" -> CellEncoding.TEXT;
      default -> throw ErrorCode.UNSUPPORTED.raise("an RCFile with the SerDe " + serDe);
    };
  }

  private static Optional<StorageFormat> named(String serDe, String input, String output) {
    return Optional.of(new StorageFormat(serDe, input, output, Map.of()));
  }
}
