package dev.skep.exec.function.time;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.declare.Compiled;
import dev.skep.exec.function.declare.Scalar;
import dev.skep.exec.function.declare.Signature;
import dev.skep.exec.function.declare.Typed;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Text;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;

/** Moves timestamps between zones and calendars. */
public final class Zones {
  private Zones() {}

  /** The second argument as a zone; as in Hive, an unknown one is UTC. */
  public static final class Zone extends Compiled<ZoneId> {
    public Zone(CallSite site) {
      super(site, 1, name -> find(name.toString(), site));
    }

    private static ZoneId find(String name, CallSite site) {
      TimeZone zone = TimeZone.getTimeZone(name);
      if (zone.getID().equals("GMT") && !name.equals("GMT")) {
        site.warnings().add("unknown time zones were taken as UTC", () -> "'" + name + "'");
      }
      try {
        return zone.toZoneId();
      } catch (DateTimeException e) {
        throw ErrorCode.INVALID_VALUE
            .raise("the time zone '" + name + "' is more than 18 hours from UTC")
            .causedBy(e);
      }
    }
  }

  @Scalar(
      name = "from_utc_timestamp",
      doc = "The time in zone b when it is a in UTC.",
      example = "from_utc_timestamp('2024-01-01 08:00:00', 'PST') = 2024-01-01 00:00:00")
  @Typed("ofTimestamp")
  public static LocalDateTime fromUtc(Zone zones, Object time, Text zone) {
    return LocalDateTime.ofInstant(
        ((LocalDateTime) time).toInstant(ZoneOffset.UTC), zones.of(zone));
  }

  @Scalar(
      name = "to_utc_timestamp",
      doc = "The time in UTC when it is a in zone b.",
      example = "to_utc_timestamp('2024-07-01 02:00:00', 'Europe/Paris') = 2024-07-01 00:00:00")
  @Typed("ofTimestamp")
  public static LocalDateTime toUtc(Zone zones, Object time, Text zone) {
    return LocalDateTime.ofInstant(
        ((LocalDateTime) time).atZone(zones.of(zone)).toInstant(), ZoneOffset.UTC);
  }

  @Scalar(
      name = "datetime_legacy_hybrid_calendar",
      doc = "What a's day is called in the calendar that is Julian before 1582.",
      example = "datetime_legacy_hybrid_calendar(DATE '1000-03-10') = 1000-03-04")
  public static LocalDate toHybrid(LocalDate date) {
    Calendar hybrid = new GregorianCalendar(TimeZone.getTimeZone(ZoneOffset.UTC), Locale.ROOT);
    hybrid.setTimeInMillis(Formatting.toEpochMilli(date.atStartOfDay()));
    return LocalDate.of(hybrid.get(Calendar.YEAR), hybrid.get(Calendar.MONTH) + 1, 1)
        .plusDays(hybrid.get(Calendar.DAY_OF_MONTH) - 1L);
  }

  public static LocalDateTime toHybrid(LocalDateTime time) {
    return time.with(toHybrid(time.toLocalDate()));
  }

  /** Numbers count too, as they do in a cast. */
  static Signature ofTimestamp(Signature call) {
    return call.takes(0, PrimitiveType.TIMESTAMP);
  }
}
