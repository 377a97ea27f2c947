package dev.skep.exec.scan;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.format.FileFormat;
import dev.skep.exec.format.FileKind;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.format.avro.AvroFormat;
import dev.skep.exec.format.orc.OrcFormat;
import dev.skep.exec.format.parquet.ParquetFormat;
import dev.skep.exec.format.record.Container;
import dev.skep.exec.format.sequence.CellEncoding;
import dev.skep.exec.format.sequence.RcFileFormat;
import dev.skep.exec.format.sequence.SequenceFiles;
import dev.skep.exec.format.serde.CsvFiles;
import dev.skep.exec.format.text.TextFiles;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of a kind of file without opening one: Hive's names for it, its traits, and the
 * code that reads it. No other class tests the name of an InputFormat or OutputFormat. Of several
 * class names, the first is the one that new tables get.
 */
public enum FormatDescriptor {
  TEXT(
      FileKind.TEXT,
      List.of("org.apache.hadoop.mapred.TextInputFormat"),
      List.of(
          "org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat",
          "org.apache.hadoop.hive.ql.io.IgnoreKeyTextOutputFormat",
          "org.apache.hadoop.mapred.TextOutputFormat"),
      Trait.JOINS_AS_BYTES),

  /** Records with nothing between them, which can only be written. */
  BINARY(null, List.of(), List.of("org.apache.hadoop.hive.ql.io.HiveBinaryOutputFormat")),

  SEQUENCE(
      FileKind.SEQUENCE,
      List.of("org.apache.hadoop.mapred.SequenceFileInputFormat"),
      List.of(
          "org.apache.hadoop.hive.ql.io.HiveSequenceFileOutputFormat",
          "org.apache.hadoop.mapred.SequenceFileOutputFormat")),

  RCFILE(
      FileKind.RCFILE,
      List.of("org.apache.hadoop.hive.ql.io.RCFileInputFormat"),
      List.of("org.apache.hadoop.hive.ql.io.RCFileOutputFormat")),

  AVRO(
      FileKind.AVRO,
      List.of("org.apache.hadoop.hive.ql.io.avro.AvroContainerInputFormat"),
      List.of("org.apache.hadoop.hive.ql.io.avro.AvroContainerOutputFormat"),
      Trait.READ_BY_TABLE_COLUMNS),

  ORC(
      FileKind.ORC,
      List.of("org.apache.hadoop.hive.ql.io.orc.OrcInputFormat"),
      List.of("org.apache.hadoop.hive.ql.io.orc.OrcOutputFormat"),
      Trait.COLUMNAR,
      Trait.KEEPS_FIELD_SPELLING,
      Trait.READ_BY_TABLE_COLUMNS),

  PARQUET(
      FileKind.PARQUET,
      List.of(
          "org.apache.hadoop.hive.ql.io.parquet.MapredParquetInputFormat",
          "parquet.hive.DeprecatedParquetInputFormat"),
      List.of(
          "org.apache.hadoop.hive.ql.io.parquet.MapredParquetOutputFormat",
          "parquet.hive.DeprecatedParquetOutputFormat"),
      Trait.COLUMNAR,
      Trait.KEEPS_FIELD_SPELLING),

  /** Any other class, from users' jars or Hive's. */
  HOSTED(null, List.of(), List.of());

  /** What sets a format apart for those who plan with it. */
  public enum Trait {
    /** Columns that a query does not read cost nothing. */
    COLUMNAR,
    /** Files that are laid end to end make one file. */
    JOINS_AS_BYTES,
    /** Hive's reader gives a struct's fields in the letter case in which they were declared. */
    KEEPS_FIELD_SPELLING,
    /** Hive holds a partition's files against the table's columns, not the partition's. */
    READ_BY_TABLE_COLUMNS
  }

  private final @Nullable FileKind fileKind;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> inputClasses;

  @SuppressWarnings("ImmutableEnumChecker")
  private final List<String> outputClasses;

  @SuppressWarnings("ImmutableEnumChecker")
  private final Set<Trait> traits;

  FormatDescriptor(
      @Nullable FileKind fileKind,
      List<String> inputClasses,
      List<String> outputClasses,
      Trait... traits) {
    this.fileKind = fileKind;
    this.inputClasses = inputClasses;
    this.outputClasses = outputClasses;
    this.traits = Set.of(traits);
  }

  /** The format in which a table's files are read. */
  public static FormatDescriptor ofInput(StorageFormat storage) {
    for (FormatDescriptor format : values()) {
      if (format.inputClasses.contains(storage.inputFormat())) {
        return format;
      }
    }
    return HOSTED;
  }

  /** The format in which a table's files are written. */
  public static FormatDescriptor ofOutput(StorageFormat storage) {
    for (FormatDescriptor format : values()) {
      if (format.outputClasses.contains(storage.outputFormat())) {
        return format;
      }
    }
    return HOSTED;
  }

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  /** What the first bytes of its files say; null if that is not known. */
  public @Nullable FileKind fileKind() {
    return fileKind;
  }

  /** The class names of a new table in this format. */
  public StorageFormat with(SerDeDescriptor serDe) {
    return new StorageFormat(
        serDe.className(), inputClasses.get(0), outputClasses.get(0), Map.of());
  }

  /** The code for a format whose files say how their rows are encoded; null for any other. */
  @Nullable FileFormat whole(StorageFormat storage) {
    return switch (this) {
      case ORC -> new OrcFormat();
      case PARQUET -> new ParquetFormat();
      case AVRO -> new AvroFormat();
      case RCFILE -> new RcFileFormat(cellEncoding(storage));
      case TEXT, BINARY, SEQUENCE, HOSTED -> null;
    };
  }

  /** The code for a format whose records a SerDe encodes; null for any other. */
  @Nullable Container container(SerDeDescriptor serDe) {
    return switch (this) {
      case TEXT -> serDe == SerDeDescriptor.CSV ? new CsvFiles() : TextFiles.LINES;
      case BINARY -> TextFiles.UNTERMINATED;
      case SEQUENCE -> new SequenceFiles();
      case RCFILE, AVRO, ORC, PARQUET, HOSTED -> null;
    };
  }

  private static CellEncoding cellEncoding(StorageFormat storage) {
    SerDeDescriptor serDe = SerDeDescriptor.of(storage);
    if (serDe == SerDeDescriptor.BINARY_COLUMNAR) {
      return CellEncoding.BINARY;
    } else if (serDe == SerDeDescriptor.TEXT_COLUMNAR) {
      return CellEncoding.TEXT;
    }
    throw ErrorCode.UNSUPPORTED.raise("an RCFile with the SerDe " + storage.serde());
  }
}
