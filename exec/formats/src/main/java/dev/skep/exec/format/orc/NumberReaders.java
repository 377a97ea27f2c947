package dev.skep.exec.format.orc;

import dev.skep.exec.format.time.HybridCalendar;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Bytes;
import dev.skep.exec.vector.DoubleVector;
import dev.skep.exec.vector.LongVector;
import dev.skep.exec.vector.Vector;
import java.util.PrimitiveIterator;
import org.apache.orc.OrcProto.Stream;
import org.jspecify.annotations.Nullable;

/** Readers of the types that take one stream. */
final class NumberReaders {
  private NumberReaders() {}

  /** Integers and dates. */
  static final class Integers implements ValueReader {
    private final IntegerDecoder data;
    private final boolean hybridDates;
    private LongVector vector;

    Integers(StripeStreams streams, int column, DataType type) {
      data = streams.integers(column, Stream.Kind.DATA, true);
      hybridDates = type == PrimitiveType.DATE && !streams.tail.proleptic;
      vector = new LongVector(type, 0);
    }

    @Override
    public Vector read(int count, int capacity, int @Nullable [] picks, int picked) {
      if (vector.capacity() < capacity) {
        vector = new LongVector(vector.type, capacity);
      }
      long[] values = vector.values;
      data.read(values, count, picks, picked);
      for (int i = 0; hybridDates && i < picked; i++) {
        int row = picks == null ? i : picks[i];
        if (values[row] < HybridCalendar.FIRST_GREGORIAN_DAY) {
          values[row] = HybridCalendar.toProleptic(values[row]);
        }
      }
      return vector;
    }

    @Override
    public void seek(int group, PrimitiveIterator.OfLong positions) {
      data.seek(positions);
    }
  }

  /** Booleans and tinyints. */
  static final class Small implements ValueReader {
    private final ByteDecoder data;
    private final boolean bits;
    private LongVector vector;

    Small(StripeStreams streams, int column, DataType stored, DataType type) {
      data = new ByteDecoder(streams.open(column, Stream.Kind.DATA));
      bits = stored == PrimitiveType.BOOLEAN;
      vector = new LongVector(type, 0);
    }

    @Override
    public Vector read(int count, int capacity, int @Nullable [] picks, int picked) {
      if (vector.capacity() < capacity) {
        vector = new LongVector(vector.type, capacity);
      }
      if (bits) {
        data.readBits(vector.values, count);
      } else {
        data.read(vector.values, count);
      }
      return vector;
    }

    @Override
    public void seek(int group, PrimitiveIterator.OfLong positions) {
      if (bits) {
        data.seekBits(positions);
      } else {
        data.seek(positions);
      }
    }
  }

  static final class Floating implements ValueReader {
    private final StreamInput data;
    private final int width;
    private DoubleVector vector;

    Floating(StripeStreams streams, int column, DataType stored, DataType type) {
      data = streams.open(column, Stream.Kind.DATA);
      width = stored == PrimitiveType.FLOAT ? Float.BYTES : Double.BYTES;
      vector = new DoubleVector(type, 0);
    }

    @Override
    public Vector read(int count, int capacity, int @Nullable [] picks, int picked) {
      if (vector.capacity() < capacity) {
        vector = new DoubleVector(vector.type, capacity);
      }
      int start = data.take(Math.multiplyExact(count, width));
      for (int i = 0; i < count; i++) {
        long bits = Bytes.word(data.data(), start + i * width);
        vector.values[i] =
            width == Float.BYTES ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
      }
      return vector;
    }

    @Override
    public void seek(int group, PrimitiveIterator.OfLong positions) {
      data.seek(positions);
    }
  }
}
