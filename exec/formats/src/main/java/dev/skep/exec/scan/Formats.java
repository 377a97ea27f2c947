package dev.skep.exec.scan;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.format.FileFormat;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.format.avro.AvroSchemas;
import dev.skep.exec.format.record.Container;
import dev.skep.exec.format.record.RecordFormat;
import dev.skep.exec.format.record.SerDe;
import java.util.Locale;
import java.util.Optional;

/** Puts together the code that a table's class names stand for. Each part loads when first used. */
public final class Formats {
  private Formats() {}

  /** What {@code STORED AS name} means, in any letter case. */
  public static Optional<StorageFormat> storedAs(String name) {
    return Optional.ofNullable(
        switch (name.toLowerCase(Locale.ROOT)) {
          case "textfile" -> FormatDescriptor.TEXT.with(SerDeDescriptor.DELIMITED);
          case "jsonfile" -> FormatDescriptor.TEXT.with(SerDeDescriptor.JSON);
          case "sequencefile" -> FormatDescriptor.SEQUENCE.with(SerDeDescriptor.DELIMITED);
          case "rcfile" -> FormatDescriptor.RCFILE.with(SerDeDescriptor.BINARY_COLUMNAR);
          case "avro", "avrofile" -> FormatDescriptor.AVRO.with(SerDeDescriptor.AVRO);
          case "orc", "orcfile" -> FormatDescriptor.ORC.with(SerDeDescriptor.ORC);
          case "parquet", "parquetfile" -> FormatDescriptor.PARQUET.with(SerDeDescriptor.PARQUET);
          default -> null;
        });
  }

  /** Skep's own code where it has it; other classes are looked for in users' jars and Hive's. */
  public static FileFormat of(StorageFormat storage) {
    SerDeDescriptor named = SerDeDescriptor.of(storage);
    FormatDescriptor format = FormatDescriptor.ofInput(storage);
    SerDe serDe = named.forRecords();
    if (named != SerDeDescriptor.HOSTED) {
      FileFormat whole = format.whole(storage);
      if (whole != null) {
        return whole;
      } else if (serDe == null) {
        throw ErrorCode.UNSUPPORTED.raise(
            "the SerDe " + storage.serde() + " with the InputFormat " + storage.inputFormat());
      }
    }
    Container input = format.container(named);
    Container output = FormatDescriptor.ofOutput(storage).container(named);
    return input != null && output != null && serDe != null
        ? new RecordFormat(input, output, serDe)
        : FormatHost.load().format(input, output, serDe);
  }

  /** The format in which a partition is read, given the table's and its own. */
  public static StorageFormat ofPartition(StorageFormat table, StorageFormat partition) {
    return SerDeDescriptor.of(table) == SerDeDescriptor.AVRO
            && SerDeDescriptor.of(partition) == SerDeDescriptor.AVRO
        ? AvroSchemas.withSchemaOf(table, partition)
        : partition;
  }

  /** The SerDe of lines that are in no file. */
  static SerDe lineSerDe(StorageFormat storage) {
    SerDe own = SerDeDescriptor.of(storage).forRecords();
    return own != null ? own : FormatHost.load().lineSerDe();
  }
}
