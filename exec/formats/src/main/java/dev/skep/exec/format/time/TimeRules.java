package dev.skep.exec.format.time;

import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.TimeZone;
import java.util.TreeMap;

/**
 * How one file counts days and timestamps. Hive stores a timestamp as the UTC instant of its local
 * time in the writer's zone, in the hybrid calendar, and notes the zone in the file.
 *
 * @param legacyZones whether offsets are those of {@link TimeZone}, which has no local mean time
 */
public record TimeRules(
    boolean prolepticDates, boolean prolepticTimestamps, TimeZone zone, boolean legacyZones) {
  /** A number that is converted to a later time is NULL, as Hive cannot pass such a time on. */
  public static final int LAST_YEAR = 9999;

  public static final String ZONE = "writer.time.zone";
  public static final String LEGACY_ZONES = "writer.zone.conversion.legacy";

  /** Days and times are stored as they are. */
  public static TimeRules unshifted() {
    return new TimeRules(true, true, TimeZone.getTimeZone("UTC"), false);
  }

  /** The zone that a file's metadata names. */
  public static TimeZone zoneNamed(String name) throws IOException {
    try {
      return TimeZone.getTimeZone(ZoneId.of(name));
    } catch (DateTimeException e) {
      throw new IOException("its writer's time zone, " + name + ", is not known", e);
    }
  }

  public Map<String, String> toMetadata(String calendarKey) {
    return new TreeMap<>(
        Map.of(
            ZONE, zone.toZoneId().getId(),
            calendarKey, String.valueOf(prolepticDates),
            LEGACY_ZONES, String.valueOf(legacyZones)));
  }

  /** The instant, in seconds, that a stored timestamp stands for. */
  public long toInstant(long stored) {
    return prolepticTimestamps ? stored : HybridCalendar.secondsToProleptic(stored);
  }

  /** The local time, in seconds, that a stored timestamp stands for. */
  public long toLocal(long stored) {
    if (legacyZones) {
      return toInstant(stored + zone.getOffset(stored * 1000) / 1000);
    }
    return localTime(toInstant(stored), zone.toZoneId());
  }

  public long fromLocal(long local) {
    if (legacyZones) {
      long millis = toStored(local) * 1000;
      int guess = zone.getOffset(millis - zone.getRawOffset());
      return (millis - zone.getOffset(millis - guess)) / 1000;
    }
    LocalDateTime time = LocalDateTime.ofEpochSecond(local, 0, ZoneOffset.UTC);
    return toStored(time.atZone(zone.toZoneId()).toEpochSecond());
  }

  public static long localTime(long instant, ZoneId zone) {
    return instant + zone.getRules().getOffset(Instant.ofEpochSecond(instant)).getTotalSeconds();
  }

  private long toStored(long seconds) {
    return prolepticTimestamps ? seconds : HybridCalendar.secondsToHybrid(seconds);
  }
}
