package dev.skep.exec.format.parquet;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.format.time.TimeRules;
import dev.skep.exec.setting.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.Test;

public class FooterTimesTest {
  private static final String PARQUET_MR = "parquet-mr version 1.13.1";
  private static final long NOON_UTC = seconds("2020-07-01T12:00:00");

  @Test
  public void convertsFromUtcToTheWritersZone() {
    TimeRules rules = rules(PARQUET_MR, Map.of("writer.time.zone", "America/Los_Angeles"));
    assertEquals(seconds("2020-07-01T05:00:00"), rules.toLocal(NOON_UTC));
    assertEquals(NOON_UTC, rules.fromLocal(seconds("2020-07-01T05:00:00")));
  }

  @Test
  public void takesOtherWritersTimesAsLocal() {
    assertEquals(
        NOON_UTC, rules("impala", Map.of("writer.time.zone", "Asia/Tokyo")).toLocal(NOON_UTC));
  }

  /** Los Angeles kept its local mean time until 1883, which the legacy rules do not know. */
  @Test
  public void followsTheZoneRulesThatTheFileNames() {
    for (boolean legacy : List.of(true, false)) {
      TimeRules rules =
          rules(
              PARQUET_MR,
              Map.of(
                  "writer.time.zone",
                  "America/Los_Angeles",
                  "writer.zone.conversion.legacy",
                  String.valueOf(legacy)));
      long local = seconds(legacy ? "1880-01-01T00:00:00" : "1880-01-01T00:07:02");
      assertEquals(local, rules.toLocal(seconds("1880-01-01T08:00:00")));
      assertEquals(seconds("1880-01-01T08:00:00"), rules.fromLocal(local));
    }
  }

  @Test
  public void knowsWhichCalendarSparkUsed() {
    String version = "org.apache.spark.version";
    assertFalse(rules(PARQUET_MR, Map.of()).prolepticDates());
    assertFalse(rules(PARQUET_MR, Map.of(version, "2.4.8")).prolepticDates());
    assertTrue(rules(PARQUET_MR, Map.of(version, "3.5.0")).prolepticDates());
    assertFalse(
        rules(PARQUET_MR, Map.of(version, "3.5.0", "org.apache.spark.legacyDateTime", ""))
            .prolepticDates());
  }

  private static TimeRules rules(String createdBy, Map<String, String> footer) {
    try {
      return FooterTimes.ofFile(footer, new CreatedBy(createdBy), Settings.EMPTY);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static long seconds(String time) {
    return LocalDateTime.parse(time).toEpochSecond(ZoneOffset.UTC);
  }
}
