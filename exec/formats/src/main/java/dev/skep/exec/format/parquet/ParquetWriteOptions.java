package dev.skep.exec.format.parquet;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.format.time.TimeRules;
import dev.skep.exec.setting.Settings;
import java.util.Locale;
import org.apache.parquet.format.CompressionCodec;

/**
 * How a new file is to be written.
 *
 * @param ticksPerSecond the resolution of INT64 timestamps, or 0 for INT96
 */
record ParquetWriteOptions(
    CompressionCodec codec,
    long rowGroupBytes,
    boolean dictionaries,
    TimeRules timeRules,
    long ticksPerSecond,
    Warnings warnings) {

  static ParquetWriteOptions of(Settings settings, Warnings warnings) {
    return new ParquetWriteOptions(
        Codecs.forWriting(settings),
        settings.get(ParquetSettings.BLOCK_SIZE),
        settings.get(ParquetSettings.DICTIONARY),
        FooterTimes.forWriting(settings),
        settings.get(ParquetSettings.WRITE_INT64_TIMESTAMPS) ? ticksPerSecond(settings) : 0,
        warnings);
  }

  ParquetWriteOptions withUnshiftedTimes() {
    return new ParquetWriteOptions(
        codec, rowGroupBytes, dictionaries, TimeRules.unshifted(), ticksPerSecond, warnings);
  }

  private static long ticksPerSecond(Settings settings) {
    String unit = settings.get(ParquetSettings.TIMESTAMP_UNIT);
    return switch (unit.strip().toLowerCase(Locale.ROOT)) {
      case "millis" -> 1_000;
      case "micros" -> 1_000_000;
      case "nanos" -> 1_000_000_000;
      default ->
          throw ErrorCode.INVALID_SETTING.raise(
              unit, ParquetSettings.TIMESTAMP_UNIT.key(), "expected millis, micros or nanos");
    };
  }
}
