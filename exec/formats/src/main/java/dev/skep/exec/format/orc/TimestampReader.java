package dev.skep.exec.format.orc;

import dev.skep.exec.format.time.HybridCalendar;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Int128;
import dev.skep.exec.vector.Vector;
import dev.skep.exec.vector.WideVector;
import java.time.LocalDate;
import java.util.PrimitiveIterator;
import java.util.TimeZone;
import org.apache.orc.OrcProto.Stream;
import org.jspecify.annotations.Nullable;

/** Reads timestamps: seconds since 2015 began in the writer's zone, and nanoseconds. */
final class TimestampReader implements ValueReader {
  /** The start of 2015 in UTC. */
  static final long BASE_SECONDS = 1_420_070_400;

  static final int NANOS_PER_MILLI = 1_000_000;
  private static final int NANOS_PER_SECOND = 1_000_000_000;

  private final IntegerDecoder secondData;
  private final IntegerDecoder nanoData;
  private final TimeZone zone;
  private final long base;
  private final boolean proleptic;
  private WideVector vector;

  TimestampReader(StripeStreams streams, int column, DataType type) {
    secondData = streams.integers(column, Stream.Kind.DATA, true);
    nanoData = streams.integers(column, Stream.Kind.SECONDARY, false);
    zone = type == PrimitiveType.TIMESTAMP ? streams.writerZone() : TimeZone.getTimeZone("UTC");
    base = LocalDate.of(2015, 1, 1).atStartOfDay(zone.toZoneId()).toEpochSecond();
    proleptic = streams.tail.proleptic;
    vector = new WideVector(type, 0);
  }

  @Override
  public Vector read(int count, int capacity, int @Nullable [] picks, int picked) {
    if (vector.capacity() < capacity) {
      vector = new WideVector(vector.type, capacity);
    }
    secondData.read(vector.high, count, picks, picked);
    nanoData.read(vector.low, count, picks, picked);
    for (int i = 0; i < picked; i++) {
      int row = picks == null ? i : picks[i];
      // The lowest three bits count the trailing zeros that were left out, less one.
      int zeros = (int) vector.low[row] & 7;
      long nanos = (vector.low[row] >> 3) * Int128.powerOfTen(zeros == 0 ? 0 : zeros + 1);
      long seconds = vector.high[row] + base;
      if (nanos < 0 || (seconds < 0 && nanos >= NANOS_PER_MILLI)) {
        seconds--; // Writers round the seconds towards zero.
      }
      seconds += zone.getOffset(seconds * 1000) / 1000;
      vector.high[row] = proleptic ? seconds : HybridCalendar.secondsToProleptic(seconds);
      vector.low[row] = Math.floorMod(nanos, NANOS_PER_SECOND);
    }
    return vector;
  }

  @Override
  public void seek(int group, PrimitiveIterator.OfLong positions) {
    secondData.seek(positions);
    nanoData.seek(positions);
  }
}
