package dev.skep.exec.function.time;

import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.FunctionState;
import dev.skep.exec.setting.CoreSettings;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.Arrays;

/** A zone's offsets from UTC, remembered by the day, since a column holds few different days. */
public final class ZoneOffsets implements FunctionState {
  private static final int SLOTS = 1024;
  private static final int DAY = 86_400;

  /** Stands for the offset of a day that is near a change. */
  private static final int CHANGING = Integer.MIN_VALUE;

  private final ZoneId zone;
  private final ZoneRules rules;
  private final long[] days = new long[SLOTS];
  private final int[] offsets = new int[SLOTS];

  public ZoneOffsets(CallSite site) {
    this(site.settings().get(CoreSettings.TIME_ZONE));
  }

  ZoneOffsets(ZoneId zone) {
    this.zone = zone;
    rules = zone.getRules();
    Arrays.fill(days, Long.MIN_VALUE);
  }

  ZoneId zone() {
    return zone;
  }

  /** What clocks show at an instant. Both are in seconds since 1970. */
  long toLocal(long instant) {
    int offset = steadyOffset(instant);
    return instant
        + (offset != CHANGING
            ? offset
            : rules.getOffset(Instant.ofEpochSecond(instant)).getTotalSeconds());
  }

  /** In a gap or an overlap the earlier offset holds, as in {@link LocalDateTime#atZone}. */
  long toInstant(long local) {
    int offset = steadyOffset(local);
    return local
        - (offset != CHANGING
            ? offset
            : rules
                .getOffset(LocalDateTime.ofEpochSecond(local, 0, ZoneOffset.UTC))
                .getTotalSeconds());
  }

  /**
   * No offset is a day long, so one that holds from the day before to the day after serves both
   * ways.
   */
  private int steadyOffset(long seconds) {
    long day = Math.floorDiv(seconds, DAY);
    int slot = (int) day & (SLOTS - 1);
    if (days[slot] != day) {
      Instant from = Instant.ofEpochSecond((day - 1) * DAY);
      ZoneOffsetTransition change = rules.nextTransition(from);
      boolean steady = change == null || change.toEpochSecond() > (day + 2) * DAY;
      offsets[slot] = steady ? rules.getOffset(from).getTotalSeconds() : CHANGING;
      days[slot] = day;
    }
    return offsets[slot];
  }
}
