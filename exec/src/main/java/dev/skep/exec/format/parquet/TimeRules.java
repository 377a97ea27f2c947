package dev.skep.exec.format.parquet;

import dev.skep.exec.format.columnar.HybridCalendar;
import dev.skep.exec.setting.Settings;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.TimeZone;
import java.util.TreeMap;

/**
 * How one file counts days and INT96 timestamps. Hive stores a timestamp as the UTC instant of its
 * local time in the writer's zone, in the hybrid calendar, and notes the zone in the footer.
 *
 * @param legacyZones whether offsets are those of {@link TimeZone}, which has no local mean time
 */
record TimeRules(
    boolean prolepticDates, boolean prolepticTimestamps, TimeZone zone, boolean legacyZones) {
  private static final String ZONE = "writer.time.zone";
  private static final String PROLEPTIC = "writer.date.proleptic";
  private static final String LEGACY_ZONES = "writer.zone.conversion.legacy";
  private static final String SPARK_VERSION = "org.apache.spark.version";

  static TimeRules ofFile(Map<String, String> footer, String createdBy, Settings settings) {
    // Spark names its version from 2.4 on, and has marked hybrid dates since 3.0, INT96 since 3.1.
    String spark = footer.getOrDefault(SPARK_VERSION, "2.");
    boolean sparkDates =
        !spark.startsWith("2.") && !footer.containsKey("org.apache.spark.legacyDateTime");
    boolean sparkTimestamps =
        !spark.startsWith("2.")
            && !spark.startsWith("3.0.")
            && !footer.containsKey("org.apache.spark.legacyINT96");
    boolean localTimes =
        settings.get(ParquetSettings.SKIP_ZONE_CONVERSION) && !createdBy.startsWith("parquet-mr");
    String zone = localTimes ? "UTC" : footer.get(ZONE);
    return new TimeRules(
        flag(footer, PROLEPTIC, sparkDates || settings.get(ParquetSettings.ASSUME_PROLEPTIC)),
        sparkTimestamps,
        zone == null ? TimeZone.getDefault() : TimeZone.getTimeZone(ZoneId.of(zone)),
        !sparkTimestamps
            && flag(
                footer,
                LEGACY_ZONES,
                !footer.containsKey(ZONE) && settings.get(ParquetSettings.ASSUME_LEGACY_ZONES)));
  }

  static TimeRules forWriting(Settings settings) {
    return new TimeRules(
        settings.get(ParquetSettings.WRITE_PROLEPTIC),
        false,
        TimeZone.getDefault(),
        settings.get(ParquetSettings.WRITE_LEGACY_ZONES));
  }

  Map<String, String> toFooter() {
    return new TreeMap<>(
        Map.of(
            ZONE, zone.toZoneId().getId(),
            PROLEPTIC, String.valueOf(prolepticDates),
            LEGACY_ZONES, String.valueOf(legacyZones)));
  }

  /** The instant, in seconds, that an INT96 value stands for. */
  long toInstant(long stored) {
    return prolepticTimestamps ? stored : HybridCalendar.secondsToProleptic(stored);
  }

  /** The local time, in seconds, that an INT96 value stands for. */
  long toLocal(long stored) {
    if (legacyZones) {
      return HybridCalendar.secondsToProleptic(stored + zone.getOffset(stored * 1000) / 1000);
    }
    return localTime(toInstant(stored), zone.toZoneId());
  }

  long fromLocal(long local) {
    if (legacyZones) {
      long hybrid = HybridCalendar.secondsToHybrid(local) * 1000;
      int guess = zone.getOffset(hybrid - zone.getRawOffset());
      return (hybrid - zone.getOffset(hybrid - guess)) / 1000;
    }
    LocalDateTime time = LocalDateTime.ofEpochSecond(local, 0, ZoneOffset.UTC);
    return HybridCalendar.secondsToHybrid(time.atZone(zone.toZoneId()).toEpochSecond());
  }

  static long localTime(long instant, ZoneId zone) {
    return instant + zone.getRules().getOffset(Instant.ofEpochSecond(instant)).getTotalSeconds();
  }

  private static boolean flag(Map<String, String> footer, String key, boolean otherwise) {
    return footer.containsKey(key) ? Boolean.parseBoolean(footer.get(key)) : otherwise;
  }
}
