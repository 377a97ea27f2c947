package dev.skep.tables.iceberg.write;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.format.codec.CompressionSettings;
import dev.skep.exec.format.orc.OrcSettings;
import dev.skep.exec.format.parquet.ParquetSettings;
import dev.skep.exec.scan.Formats;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.TableProperties;

/**
 * What a table's properties ask of its new files.
 *
 * @param storage the same, in the terms of Skep's writers
 * @param targetBytes the size at which a file ends
 */
public record FileOptions(FileFormat format, StorageFormat storage, long targetBytes)
    implements Serializable {

  public static FileOptions forData(Map<String, String> properties) {
    return of(
        new Lookup(properties, List.of("write.")),
        new Lookup(properties, List.of("write."))
            .number(
                "target-file-size-bytes", TableProperties.WRITE_TARGET_FILE_SIZE_BYTES_DEFAULT));
  }

  /** Delete files are like data files, but for their size and what "write.delete." changes. */
  public static FileOptions forDeletes(Map<String, String> properties) {
    return of(
        new Lookup(properties, List.of("write.delete.", "write.")),
        new Lookup(properties, List.of("write.delete."))
            .number(
                "target-file-size-bytes", TableProperties.DELETE_TARGET_FILE_SIZE_BYTES_DEFAULT));
  }

  private static FileOptions of(Lookup lookup, long targetBytes) {
    String name = lookup.choice("format.default", "parquet", "orc", "avro");
    FileFormat format = FileFormat.fromString(name);
    Map<String, String> properties =
        switch (format) {
          case ORC -> orc(lookup);
          case AVRO -> avro(lookup);
          default -> parquet(lookup);
        };
    return new FileOptions(
        format, Formats.storedAs(name).orElseThrow().withProperties(properties), targetBytes);
  }

  private static Map<String, String> parquet(Lookup lookup) {
    String codec =
        lookup.choice(
            "parquet.compression-codec",
            "gzip",
            "zstd",
            "snappy",
            "lz4",
            "lz4_raw",
            "uncompressed");
    long rowGroup =
        lookup.number(
            "parquet.row-group-size-bytes", TableProperties.PARQUET_ROW_GROUP_SIZE_BYTES_DEFAULT);
    return Map.of(
        ParquetSettings.COMPRESSION.key(),
        codec,
        ParquetSettings.BLOCK_SIZE.key(),
        Long.toString(rowGroup));
  }

  private static Map<String, String> orc(Lookup lookup) {
    String codec =
        lookup.choice("orc.compression-codec", "zlib", "zstd", "snappy", "lz4", "lzo", "none");
    long stripe =
        lookup.number("orc.stripe-size-bytes", TableProperties.ORC_STRIPE_SIZE_BYTES_DEFAULT);
    return Map.of(
        OrcSettings.COMPRESSION.key(), codec, OrcSettings.STRIPE_SIZE.key(), Long.toString(stripe));
  }

  private static Map<String, String> avro(Lookup lookup) {
    String codec =
        switch (lookup.choice("avro.compression-codec", "gzip", "zstd", "snappy", "uncompressed")) {
          case "gzip" -> "deflate";
          case "zstd" -> "zstandard";
          case "snappy" -> "snappy";
          default -> "null";
        };
    return Map.of(CompressionSettings.AVRO_CODEC.key(), codec);
  }

  /** Finds a property under the first of some prefixes that has it. */
  private record Lookup(Map<String, String> properties, List<String> prefixes) {
    /** The first choice is the default. */
    String choice(String name, String... choices) {
      String key = key(name);
      String value = properties.getOrDefault(key, choices[0]).strip().toLowerCase(Locale.ROOT);
      if (!List.of(choices).contains(value)) {
        throw ErrorCode.INVALID_SETTING.raise(value, key, "expected " + String.join(", ", choices));
      }
      return value;
    }

    long number(String name, long otherwise) {
      String key = key(name);
      String value = properties.getOrDefault(key, Long.toString(otherwise)).strip();
      if (!value.matches("[1-9]\\d{0,17}")) {
        throw ErrorCode.INVALID_SETTING.raise(value, key, "expected a count of bytes");
      }
      return Long.parseLong(value);
    }

    private String key(String name) {
      return prefixes.stream()
          .map(prefix -> prefix + name)
          .filter(properties::containsKey)
          .findFirst()
          .orElse(prefixes.get(0) + name);
    }
  }
}
