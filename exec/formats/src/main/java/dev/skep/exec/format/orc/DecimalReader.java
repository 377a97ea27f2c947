package dev.skep.exec.format.orc;

import dev.skep.exec.format.columnar.BadFileException;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.value.Bytes;
import dev.skep.exec.value.Int128;
import dev.skep.exec.vector.LongVector;
import dev.skep.exec.vector.Vector;
import dev.skep.exec.vector.WideVector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.PrimitiveIterator;
import org.apache.orc.OrcProto.Stream;
import org.jspecify.annotations.Nullable;

/** Reads decimals: a zigzag varint of any length in one stream, and its own scale in another. */
final class DecimalReader implements ValueReader {
  private static final int LONGEST_VARINT = 19;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private final StreamInput data;
  private final IntegerDecoder scaleData;
  private final DecimalType stored;
  private Vector vector;
  private long[] scales = {};

  /** Where each varint starts in the stream's buffer, and where the last one ends. */
  private int[] starts = {};

  DecimalReader(StripeStreams streams, int column, DecimalType stored, DataType type) {
    this.data = streams.open(column, Stream.Kind.DATA);
    this.scaleData = streams.integers(column, Stream.Kind.SECONDARY, true);
    this.stored = stored;
    this.vector = Vector.of(type, 0);
  }

  @Override
  public Vector read(int count, int capacity, int @Nullable [] picks, int picked) {
    if (scales.length < capacity || starts.length == 0) {
      vector = Vector.of(vector.type, capacity);
      scales = new long[capacity];
      starts = new int[capacity + Long.SIZE + 1];
    }
    scaleData.read(scales, count, picks, picked);
    if (vector instanceof LongVector longs) {
      if (!areSingleBytes(count) || !decodeSingleBytes(count, picks, picked, longs.values)) {
        findStarts(count);
        decode(picks, picked, longs.values);
      }
    } else {
      findStarts(count);
      decode(picks, picked, (WideVector) vector);
    }
    return vector;
  }

  @Override
  public void seek(int group, PrimitiveIterator.OfLong positions) {
    data.seek(positions);
    scaleData.seek(positions);
  }

  /** Marks the last bytes of varints 64 bytes at a time, so that no value waits for another. */
  private void findStarts(int count) {
    int available = data.prefetch(Math.multiplyExact(count, LONGEST_VARINT));
    byte[] bytes = data.data();
    int first = data.position();
    int found = 0;
    starts[0] = first;
    for (int at = first; found < count; at += Long.SIZE) {
      if (at >= first + available) {
        throw BadFileException.corrupt("a stream has too few decimals");
      }
      long ends = 0;
      for (int i = 0; i < Long.SIZE; i += Long.BYTES) {
        ends |= ((~Bytes.word(bytes, at + i) & HIGH_BITS) * 0x0002040810204081L) >>> 56 << i;
      }
      for (int end = found + Long.bitCount(ends); found < end; ends &= ends - 1) {
        starts[++found] = at + Long.numberOfTrailingZeros(ends) + 1;
      }
    }
    data.take(starts[count] - first);
  }

  /** Whether the next varints all take one byte, as rates and small counts do. */
  private boolean areSingleBytes(int count) {
    if (data.prefetch(count) < count) {
      return false;
    }
    byte[] bytes = data.data();
    int at = data.position();
    for (int done = 0; done < count; done += Long.BYTES) {
      if ((Bytes.word(bytes, at + done) & HIGH_BITS) != 0) {
        return false;
      }
    }
    return true;
  }

  /** Returns false, having passed nothing, if some value would have to be rounded. */
  private boolean decodeSingleBytes(int count, int @Nullable [] picks, int picked, long[] out) {
    byte[] bytes = data.data();
    int at = data.position();
    int scale = stored.scale();
    for (int i = 0; i < picked; i++) {
      int row = picks == null ? i : picks[i];
      int missing = scale - (int) scales[row];
      if (!isShort(1, missing)) {
        return false;
      }
      out[row] = IntegerRuns.unzigzag(bytes[at + row]) * Int128.powerOfTen(missing);
    }
    data.take(count);
    return true;
  }

  private void decode(int @Nullable [] picks, int picked, long[] out) {
    byte[] bytes = data.data();
    if (picks == null) {
      for (int row = 0; row < picked; row++) {
        out[row] = decodeShort(bytes, row);
      }
    } else {
      for (int i = 0; i < picked; i++) {
        out[picks[i]] = decodeShort(bytes, picks[i]);
      }
    }
  }

  private long decodeShort(byte[] bytes, int row) {
    int length = starts[row + 1] - starts[row];
    int missing = stored.scale() - (int) scales[row];
    return isShort(length, missing)
        ? shortVarint(bytes, starts[row], length) * Int128.powerOfTen(missing)
        : Int128.low(exact(row));
  }

  private void decode(int @Nullable [] picks, int picked, WideVector out) {
    for (int i = 0; i < picked; i++) {
      int row = picks == null ? i : picks[i];
      int length = starts[row + 1] - starts[row];
      int missing = stored.scale() - (int) scales[row];
      if (isShort(length, missing)) {
        long value = shortVarint(data.data(), starts[row], length);
        out.high[row] = Math.multiplyHigh(value, Int128.powerOfTen(missing));
        out.low[row] = value * Int128.powerOfTen(missing);
      } else {
        BigDecimal value = exact(row);
        out.high[row] = Int128.high(value);
        out.low[row] = Int128.low(value);
      }
    }
  }

  private static boolean isShort(int length, int missingDigits) {
    return length <= Long.BYTES
        && missingDigits >= 0
        && missingDigits <= DecimalType.MAX_LONG_PRECISION;
  }

  /** Closes up the seven-bit groups of a word in three steps. */
  private static long shortVarint(byte[] bytes, int start, int length) {
    long bits = Bytes.word(bytes, start) & (~HIGH_BITS >>> -(length << 3));
    bits = (bits & 0x007f007f007f007fL) | (bits & 0x7f007f007f007f00L) >>> 1;
    bits = (bits & 0x00003fff00003fffL) | (bits & 0x3fff00003fff0000L) >>> 2;
    return IntegerRuns.unzigzag((bits & 0x0fffffffL) | (bits >>> 32) << 28);
  }

  private BigDecimal exact(int row) {
    BigInteger zigzag = BigInteger.ZERO;
    for (int at = starts[row + 1] - 1; at >= starts[row]; at--) {
      zigzag = zigzag.shiftLeft(7).or(BigInteger.valueOf(data.data()[at] & 0x7f));
    }
    BigInteger unscaled = zigzag.testBit(0) ? zigzag.shiftRight(1).not() : zigzag.shiftRight(1);
    if (Math.abs(scales[row]) > 2 * DecimalType.MAX_PRECISION) {
      throw BadFileException.corrupt("a decimal's scale is " + scales[row]);
    }
    BigDecimal value =
        new BigDecimal(unscaled, (int) scales[row]).setScale(stored.scale(), RoundingMode.HALF_UP);
    if (value.precision() > stored.precision()) {
      throw new BadFileException(value + " does not fit its column's type, " + stored);
    }
    return value;
  }
}
