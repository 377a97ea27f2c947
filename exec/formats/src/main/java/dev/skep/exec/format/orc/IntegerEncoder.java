package dev.skep.exec.format.orc;

import dev.skep.exec.format.ByteBuilder;
import dev.skep.exec.value.Bytes;

/** Writes integers in the second version of ORC's encoding, choosing a kind of run for each 512. */
final class IntegerEncoder {
  private IntegerEncoder() {}

  static void write(long[] values, int count, boolean signed, ByteBuilder out) {
    long[] packed = new long[Math.min(count, IntegerRuns.LONGEST)];
    for (int from = 0; from < count; from += IntegerRuns.LONGEST) {
      int length = Math.min(IntegerRuns.LONGEST, count - from);
      if (length < 3 || !writeDeltas(values, from, length, signed, packed, out)) {
        long bits = 0;
        for (int i = 0; i < length; i++) {
          packed[i] = signed ? IntegerRuns.zigzag(values[from + i]) : values[from + i];
          bits |= packed[i];
        }
        int code = widthCode(bits);
        writeHeader(IntegerRuns.DIRECT, code, length, out);
        pack(packed, length, IntegerRuns.width(code), out);
      }
    }
  }

  /** False, with nothing written, unless the values only rise or only fall. */
  private static boolean writeDeltas(
      long[] values, int from, int length, boolean signed, long[] sizes, ByteBuilder out) {
    long first = values[from];
    long step = values[from + 1] - first;
    boolean falling = values[from + 1] < first;
    boolean even = true;
    long bits = 0;
    for (int i = 2; i < length; i++) {
      long value = values[from + i];
      long before = values[from + i - 1];
      if (falling ? value > before : value < before) {
        return false;
      }
      sizes[i - 2] = Math.abs(value - before);
      bits |= sizes[i - 2];
      even &= value - before == step;
    }
    long last = values[from + length - 1];
    if ((falling ? first - last : last - first) < 0) {
      return false; // The differences overflow.
    }
    // The code 0 stands for even steps, and so not for a width of one bit.
    int code = even ? 0 : Math.max(1, widthCode(bits));
    writeHeader(IntegerRuns.DELTA, code, length, out);
    out.writeVarint(signed ? IntegerRuns.zigzag(first) : first);
    out.writeVarint(IntegerRuns.zigzag(step));
    if (!even) {
      pack(sizes, length - 2, IntegerRuns.width(code), out);
    }
    return true;
  }

  private static int widthCode(long bits) {
    return IntegerRuns.widthCode(Long.SIZE - Long.numberOfLeadingZeros(bits));
  }

  private static void writeHeader(int kind, int widthCode, int length, ByteBuilder out) {
    out.writeBigEndian(kind << 14 | widthCode << 9 | (length - 1), 2);
  }

  private static void pack(long[] values, int count, int width, ByteBuilder out) {
    int size = (count * width + 7) >>> 3;
    byte[] bytes = out.reserve(size);
    int at = out.size();
    long pending = 0;
    int bits = 0;
    for (int i = 0; i < count; i++) {
      bits += width;
      pending = (width == Long.SIZE ? 0 : pending << width) | values[i];
      Bytes.putWord(bytes, at, Long.reverseBytes(pending << -bits));
      at += bits >>> 3;
      bits &= 7;
    }
    out.advance(size);
  }
}
