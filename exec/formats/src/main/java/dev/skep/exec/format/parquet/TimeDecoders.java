package dev.skep.exec.format.parquet;

import dev.skep.exec.format.time.HybridCalendar;
import dev.skep.exec.format.time.TimeRules;
import dev.skep.exec.value.Bytes;
import dev.skep.exec.vector.LongVector;
import dev.skep.exec.vector.Vector;
import dev.skep.exec.vector.WideVector;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** Decoders of dates and timestamps. */
final class TimeDecoders {
  static final int JULIAN_DAY_OF_EPOCH = 2_440_588;
  static final long NANOS_PER_SECOND = 1_000_000_000;

  private TimeDecoders() {}

  static final class HybridDate extends FixedDecoder {
    HybridDate() {
      super(Integer.BYTES);
    }

    @Override
    void decode(byte[] page, int at, Vector out, int row) {
      int day = Bytes.halfWord(page, at);
      ((LongVector) out).values[row] = HybridCalendar.toProleptic(day);
    }
  }

  /** The nanoseconds of the day, and then the Julian day number. */
  static final class Int96 extends FixedDecoder {
    private final TimeRules rules;
    private final boolean local;

    Int96(TimeRules rules, boolean local) {
      super(Long.BYTES + Integer.BYTES);
      this.rules = rules;
      this.local = local;
    }

    @Override
    void decode(byte[] page, int at, Vector out, int row) {
      long nanos = Bytes.word(page, at);
      long day = (long) Bytes.halfWord(page, at + Long.BYTES) - JULIAN_DAY_OF_EPOCH;
      long seconds = day * HybridCalendar.SECONDS_PER_DAY + Math.floorDiv(nanos, NANOS_PER_SECOND);
      WideVector times = (WideVector) out;
      times.high[row] = local ? rules.toLocal(seconds) : rules.toInstant(seconds);
      times.low[row] = Math.floorMod(nanos, NANOS_PER_SECOND);
    }
  }

  /** A count of milli-, micro- or nanoseconds since 1970, shown as the time in some zone. */
  static final class Ticks extends FixedDecoder {
    private final long perSecond;
    private final ZoneId zone;

    Ticks(long perSecond, ZoneId zone) {
      super(Long.BYTES);
      this.perSecond = perSecond;
      this.zone = zone;
    }

    @Override
    void decode(byte[] page, int at, Vector out, int row) {
      long ticks = Bytes.word(page, at);
      long seconds = Math.floorDiv(ticks, perSecond);
      WideVector times = (WideVector) out;
      times.high[row] = zone == ZoneOffset.UTC ? seconds : TimeRules.localTime(seconds, zone);
      times.low[row] = (ticks - seconds * perSecond) * (NANOS_PER_SECOND / perSecond);
    }
  }
}
