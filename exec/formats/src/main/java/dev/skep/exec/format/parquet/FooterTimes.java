package dev.skep.exec.format.parquet;

import dev.skep.exec.format.time.TimeRules;
import dev.skep.exec.setting.Settings;
import java.io.IOException;
import java.util.Map;
import java.util.TimeZone;

/** What a Parquet footer says of how its file counts time. */
final class FooterTimes {
  private static final String PROLEPTIC = "writer.date.proleptic";
  private static final String SPARK_VERSION = "org.apache.spark.version";

  private FooterTimes() {}

  static TimeRules ofFile(Map<String, String> footer, CreatedBy createdBy, Settings settings)
      throws IOException {
    // Spark names its version from 2.4 on, and has marked hybrid dates since 3.0, INT96 since 3.1.
    String spark = footer.getOrDefault(SPARK_VERSION, "2.");
    boolean sparkDates =
        !spark.startsWith("2.") && !footer.containsKey("org.apache.spark.legacyDateTime");
    boolean sparkTimestamps =
        !spark.startsWith("2.")
            && !spark.startsWith("3.0.")
            && !footer.containsKey("org.apache.spark.legacyINT96");
    boolean localTimes =
        settings.get(ParquetSettings.SKIP_ZONE_CONVERSION) && !createdBy.storesInstants();
    String zone = localTimes ? "UTC" : footer.get(TimeRules.ZONE);
    return new TimeRules(
        flag(footer, PROLEPTIC, sparkDates || settings.get(ParquetSettings.ASSUME_PROLEPTIC)),
        sparkTimestamps,
        zone == null ? TimeZone.getDefault() : TimeRules.zoneNamed(zone),
        !sparkTimestamps
            && flag(
                footer,
                TimeRules.LEGACY_ZONES,
                !footer.containsKey(TimeRules.ZONE)
                    && settings.get(ParquetSettings.ASSUME_LEGACY_ZONES)));
  }

  static TimeRules forWriting(Settings settings) {
    return new TimeRules(
        settings.get(ParquetSettings.WRITE_PROLEPTIC),
        false,
        TimeZone.getDefault(),
        settings.get(ParquetSettings.WRITE_LEGACY_ZONES));
  }

  static Map<String, String> toFooter(TimeRules rules) {
    return rules.toMetadata(PROLEPTIC);
  }

  private static boolean flag(Map<String, String> footer, String key, boolean otherwise) {
    return footer.containsKey(key) ? Boolean.parseBoolean(footer.get(key)) : otherwise;
  }
}
