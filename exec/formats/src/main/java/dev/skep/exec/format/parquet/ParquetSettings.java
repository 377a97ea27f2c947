package dev.skep.exec.format.parquet;

import dev.skep.exec.setting.Setting;

/** Settings for Parquet. A table property of the same name comes first. */
public final class ParquetSettings {
  public static final Setting<String> COMPRESSION =
      Setting.text(
          "parquet.compression",
          "UNCOMPRESSED",
          "The codec of new Parquet files: UNCOMPRESSED, SNAPPY, GZIP, ZSTD, LZ4, LZ4_RAW or LZO.");

  public static final Setting<Long> BLOCK_SIZE =
      Setting.bytes("parquet.block.size", "128m", "The size at which a row group ends.");

  public static final Setting<Boolean> DICTIONARY =
      Setting.flag(
          "parquet.enable.dictionary", true, "Writes repeated values through a dictionary.");

  public static final Setting<Boolean> BY_POSITION =
      Setting.flag(
          "parquet.column.index.access",
          false,
          "Matches a table's columns to a Parquet file's by position and not by name.");

  public static final Setting<Boolean> WRITE_PROLEPTIC =
      Setting.flag(
          "hive.parquet.date.proleptic.gregorian",
          false,
          "Writes dates before 1582 in the Gregorian calendar and not the Julian.");

  public static final Setting<Boolean> ASSUME_PROLEPTIC =
      Setting.flag(
          "hive.parquet.date.proleptic.gregorian.default",
          false,
          "Takes a file that does not name its calendar to be Gregorian throughout.");

  public static final Setting<Boolean> SKIP_ZONE_CONVERSION =
      Setting.flag(
          "hive.parquet.timestamp.skip.conversion",
          true,
          "Reads INT96 timestamps as local times, not as UTC, unless parquet-mr wrote them.");

  public static final Setting<Boolean> ASSUME_LEGACY_ZONES =
      Setting.flag(
          "hive.parquet.timestamp.legacy.conversion.enabled",
          true,
          "Reads INT96 timestamps by the zone rules of Hive 2 if the file does not say which.");

  public static final Setting<Boolean> WRITE_LEGACY_ZONES =
      Setting.flag(
          "hive.parquet.timestamp.write.legacy.conversion.enabled",
          false,
          "Writes INT96 timestamps by the zone rules of Hive 2.");

  public static final Setting<Boolean> WRITE_INT64_TIMESTAMPS =
      Setting.flag(
          "hive.parquet.write.int64.timestamp", false, "Writes timestamps as INT64, not INT96.");

  public static final Setting<String> TIMESTAMP_UNIT =
      Setting.text(
          "hive.parquet.timestamp.time.unit",
          "micros",
          "The unit of INT64 timestamps: millis, micros or nanos.");

  public static final Setting<String> INFER_BINARY_AS =
      Setting.text(
          "hive.parquet.infer.binary.as",
          "binary",
          "The type that CREATE TABLE LIKE FILE gives to plain byte arrays: binary or string.");

  private ParquetSettings() {}
}
