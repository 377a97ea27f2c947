package dev.skep.exec.format.parquet;

import dev.skep.exec.value.Bytes;
import dev.skep.exec.vector.BytesVector;
import dev.skep.exec.vector.DoubleVector;
import dev.skep.exec.vector.LongVector;
import dev.skep.exec.vector.Vector;
import dev.skep.exec.vector.WideVector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Decodes PLAIN values of one width. The common kinds repeat the loops, so that each is compiled
 * for one kind alone.
 */
abstract class FixedDecoder {
  final int width;

  FixedDecoder(int width) {
    this.width = width;
  }

  abstract void decode(byte[] page, int at, Vector out, int row);

  void read(byte[] page, int start, int count, Vector out) {
    for (int i = 0; i < count; i++) {
      decode(page, start + i * width, out, i);
    }
  }

  void scatter(byte[] page, int start, int[] picks, int[] slots, int count, Vector out) {
    for (int i = 0; i < count; i++) {
      decode(page, start + picks[i] * width, out, slots[i]);
    }
  }

  /** Booleans, once {@link Transcoder} has given each a byte. */
  static final class Flag extends FixedDecoder {
    Flag() {
      super(1);
    }

    @Override
    void decode(byte[] page, int at, Vector out, int row) {
      ((LongVector) out).values[row] = page[at] & 1;
    }
  }

  static final class Int32 extends FixedDecoder {
    Int32() {
      super(Integer.BYTES);
    }

    @Override
    void decode(byte[] page, int at, Vector out, int row) {
      ((LongVector) out).values[row] = Bytes.halfWord(page, at);
    }

    @Override
    void read(byte[] page, int start, int count, Vector out) {
      for (int i = 0; i < count; i++) {
        decode(page, start + i * Integer.BYTES, out, i);
      }
    }

    @Override
    void scatter(byte[] page, int start, int[] picks, int[] slots, int count, Vector out) {
      for (int i = 0; i < count; i++) {
        decode(page, start + picks[i] * Integer.BYTES, out, slots[i]);
      }
    }
  }

  static final class Int64 extends FixedDecoder {
    Int64() {
      super(Long.BYTES);
    }

    @Override
    void decode(byte[] page, int at, Vector out, int row) {
      ((LongVector) out).values[row] = Bytes.word(page, at);
    }

    @Override
    void read(byte[] page, int start, int count, Vector out) {
      words(page, start, count).asLongBuffer().get(((LongVector) out).values, 0, count);
    }

    @Override
    void scatter(byte[] page, int start, int[] picks, int[] slots, int count, Vector out) {
      for (int i = 0; i < count; i++) {
        decode(page, start + picks[i] * Long.BYTES, out, slots[i]);
      }
    }
  }

  /** IEEE half precision: a sign, five bits of exponent and ten of fraction. */
  static final class Float16 extends FixedDecoder {
    Float16() {
      super(Short.BYTES);
    }

    @Override
    void decode(byte[] page, int at, Vector out, int row) {
      int bits = Bytes.halfWord(page, at);
      int exponent = (bits >>> 10) & 0x1f;
      int fraction = bits & 0x3ff;
      double size;
      if (exponent == 0x1f) {
        size = fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
      } else {
        size = exponent == 0 ? fraction * 0x1p-24 : Math.scalb(fraction + 1024.0, exponent - 25);
      }
      ((DoubleVector) out).values[row] = (bits & 0x8000) == 0 ? size : -size;
    }
  }

  static final class Float32 extends FixedDecoder {
    Float32() {
      super(Float.BYTES);
    }

    @Override
    void decode(byte[] page, int at, Vector out, int row) {
      ((DoubleVector) out).values[row] = Float.intBitsToFloat(Bytes.halfWord(page, at));
    }
  }

  static final class Float64 extends FixedDecoder {
    Float64() {
      super(Double.BYTES);
    }

    @Override
    void decode(byte[] page, int at, Vector out, int row) {
      ((DoubleVector) out).values[row] = Double.longBitsToDouble(Bytes.word(page, at));
    }

    @Override
    void read(byte[] page, int start, int count, Vector out) {
      words(page, start, count).asDoubleBuffer().get(((DoubleVector) out).values, 0, count);
    }
  }

  /**
   * The unscaled values of decimals. Bytes beyond those that the layout holds only repeat the sign.
   */
  static final class BigEndian extends FixedDecoder {
    BigEndian(int width) {
      super(width);
    }

    @Override
    void decode(byte[] page, int at, Vector out, int row) {
      long low = lastBytes(page, at, width);
      if (out instanceof WideVector wide) {
        wide.high[row] = width > Long.BYTES ? lastBytes(page, at, width - Long.BYTES) : low >> 63;
        wide.low[row] = low;
      } else {
        ((LongVector) out).values[row] = low;
      }
    }

    @Override
    void read(byte[] page, int start, int count, Vector out) {
      for (int i = 0; i < count; i++) {
        decode(page, start + i * width, out, i);
      }
    }

    /** The last eight or fewer bytes of a number, with their sign. */
    private static long lastBytes(byte[] page, int at, int length) {
      int kept = Math.min(length, Long.BYTES);
      return Long.reverseBytes(Bytes.word(page, at + length - kept)) >> (Long.SIZE - kept * 8);
    }
  }

  static final class FixedBytes extends FixedDecoder {
    FixedBytes(int width) {
      super(width);
    }

    @Override
    void decode(byte[] page, int at, Vector out, int row) {
      BytesVector bytes = (BytesVector) out;
      bytes.data = page;
      bytes.starts[row] = at;
      bytes.lengths[row] = width;
    }
  }

  private static ByteBuffer words(byte[] page, int start, int count) {
    return ByteBuffer.wrap(page, start, count * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
  }
}
