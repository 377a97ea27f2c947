package dev.skep.exec.format.avro;

import dev.skep.exec.format.time.TimeRules;
import dev.skep.exec.setting.Setting;
import dev.skep.exec.setting.Settings;
import java.io.IOException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.TimeZone;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How Avro files count time. */
public final class AvroSettings {
  public static final Setting<Boolean> WRITE_PROLEPTIC =
      Setting.flag(
          "hive.avro.proleptic.gregorian",
          false,
          "Writes Avro dates before 1582 in the Gregorian calendar, not the Julian.");

  public static final Setting<Boolean> ASSUME_PROLEPTIC =
      Setting.flag(
          "hive.avro.proleptic.gregorian.default",
          false,
          "Takes an Avro file that names no calendar to be Gregorian before 1582 too.");

  public static final Setting<Boolean> SKIP_ZONE_CONVERSION =
      Setting.flag(
          "hive.avro.timestamp.skip.conversion",
          false,
          "Reads the timestamps of an Avro file that names no time zone as they are, not from UTC.");

  public static final Setting<Boolean> ASSUME_LEGACY_ZONES =
      Setting.flag(
          "hive.avro.timestamp.legacy.conversion.enabled",
          true,
          "Uses Hive 2's zone offsets for an Avro file that names no time zone.");

  public static final Setting<Boolean> WRITE_LEGACY_ZONES =
      Setting.flag(
          "hive.avro.timestamp.write.legacy.conversion.enabled",
          false,
          "Writes Avro timestamps with Hive 2's zone offsets.");

  private static final String PROLEPTIC_KEY = "writer.proleptic";

  private AvroSettings() {}

  static TimeRules forReading(Function<String, @Nullable String> metadata, Settings settings)
      throws IOException {
    String zone = metadata.apply(TimeRules.ZONE);
    String calendar = metadata.apply(PROLEPTIC_KEY);
    String legacy = metadata.apply(TimeRules.LEGACY_ZONES);
    boolean proleptic =
        calendar == null ? settings.get(ASSUME_PROLEPTIC) : Boolean.parseBoolean(calendar);
    ZoneId assumed = settings.get(SKIP_ZONE_CONVERSION) ? ZoneOffset.UTC : ZoneId.systemDefault();
    return new TimeRules(
        proleptic,
        proleptic,
        zone == null ? TimeZone.getTimeZone(assumed) : TimeRules.zoneNamed(zone),
        legacy == null
            ? zone == null && settings.get(ASSUME_LEGACY_ZONES)
            : Boolean.parseBoolean(legacy));
  }

  static TimeRules forWriting(Settings settings) {
    boolean proleptic = settings.get(WRITE_PROLEPTIC);
    return new TimeRules(
        proleptic, proleptic, TimeZone.getDefault(), settings.get(WRITE_LEGACY_ZONES));
  }

  static Map<String, String> metadata(TimeRules rules) {
    return rules.toMetadata(PROLEPTIC_KEY);
  }
}
