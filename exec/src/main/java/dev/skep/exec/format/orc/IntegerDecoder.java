package dev.skep.exec.format.orc;

import dev.skep.exec.value.Bytes;
import java.util.PrimitiveIterator;
import org.jspecify.annotations.Nullable;

/**
 * Decodes both versions of ORC's runs of integers. An arithmetic or a bit-packed run is decoded
 * only where it is read; the others go through a buffer.
 */
final class IntegerDecoder {
  /** Below one value in so many, picking values out of the runs beats decoding them all. */
  private static final int SPARSE = 4;

  private enum Run {
    ARITHMETIC,
    PACKED,
    BUFFERED
  }

  private final StreamInput input;
  private final boolean secondVersion;

  /** 1 if values are in zigzag form, and otherwise 0. */
  private final int sign;

  private final long[] buffer = new long[IntegerRuns.LONGEST];
  private Run run = Run.BUFFERED;
  private int length;
  private int used;
  private long base;
  private long step;
  private int packedStart;
  private int width;

  IntegerDecoder(StreamInput input, boolean secondVersion, boolean signed) {
    this.input = input;
    this.secondVersion = secondVersion;
    this.sign = signed ? 1 : 0;
  }

  void read(long[] out, int count) {
    for (int at = 0; at < count; ) {
      int taken = Math.min(count - at, available());
      if (run == Run.ARITHMETIC) {
        long value = base + used * step;
        for (int i = at; i < at + taken; i++, value += step) {
          out[i] = value;
        }
      } else if (run == Run.PACKED) {
        unpack(used, taken, sign, out, at);
      } else {
        System.arraycopy(buffer, used, out, at, taken);
      }
      used += taken;
      at += taken;
    }
  }

  /** Passes {@code count} values, of which only the ascending {@code picks} must be filled in. */
  void read(long[] out, int count, int @Nullable [] picks, int picked) {
    if (picks == null || picked * SPARSE >= count) {
      read(out, count);
      return;
    }
    for (int at = 0, i = 0; at < count; ) {
      int taken = Math.min(count - at, available());
      for (; i < picked && picks[i] < at + taken; i++) {
        out[picks[i]] = valueAt(used + picks[i] - at);
      }
      used += taken;
      at += taken;
    }
  }

  void seek(PrimitiveIterator.OfLong positions) {
    input.seek(positions);
    used = length;
    for (long rest = positions.nextLong(); rest > 0; ) {
      int taken = (int) Math.min(rest, available());
      used += taken;
      rest -= taken;
    }
  }

  private long valueAt(int index) {
    if (run == Run.PACKED) {
      return withSign(bitsAt(input.data(), packedStart, index * width, width), sign);
    }
    return run == Run.ARITHMETIC ? base + index * step : buffer[index];
  }

  private int available() {
    if (used == length) {
      used = 0;
      int header = input.readByte();
      if (!secondVersion) {
        startFirstVersion((byte) header);
      } else if (header >>> 6 == IntegerRuns.SHORT_REPEAT) {
        length = (header & 7) + ByteDecoder.SHORTEST_REPEAT;
        startArithmetic(withSign(readBigEndian((header >>> 3) + 1), sign), 0);
      } else {
        length = ((header & 1) << 8 | input.readByte()) + 1;
        int widthCode = header >>> 1 & 0x1f;
        switch (header >>> 6) {
          case IntegerRuns.DIRECT -> startPacked(widthCode, length);
          case IntegerRuns.DELTA -> startDelta(widthCode);
          default -> startPatched(widthCode);
        }
      }
    }
    return length - used;
  }

  private void startFirstVersion(int control) {
    if (control >= 0) {
      length = control + ByteDecoder.SHORTEST_REPEAT;
      int difference = (byte) input.readByte();
      startArithmetic(withSign(input.readVarint(), sign), difference);
    } else {
      length = -control;
      run = Run.BUFFERED;
      for (int i = 0; i < length; i++) {
        buffer[i] = withSign(input.readVarint(), sign);
      }
    }
  }

  private void startArithmetic(long first, long difference) {
    run = Run.ARITHMETIC;
    base = first;
    step = difference;
  }

  private void startPacked(int widthCode, int count) {
    run = Run.PACKED;
    width = IntegerRuns.width(widthCode);
    packedStart = input.take((count * width + 7) >>> 3);
  }

  /** A first value, a first difference, and the sizes of the others, which have its sign. */
  private void startDelta(int widthCode) {
    startArithmetic(withSign(input.readVarint(), sign), IntegerRuns.unzigzag(input.readVarint()));
    if (widthCode != 0) {
      startPacked(widthCode, length - 2);
      unpack(0, length - 2, 0, buffer, 2);
      long direction = step < 0 ? -1 : 1;
      long value = base + step;
      buffer[0] = base;
      buffer[1] = value;
      for (int i = 2; i < length; i++) {
        value += direction * buffer[i];
        buffer[i] = value;
      }
      run = Run.BUFFERED;
    }
  }

  /** Offsets from a base, and then the upper bits of the few that are too large for the width. */
  private void startPatched(int widthCode) {
    int third = input.readByte();
    int fourth = input.readByte();
    int baseBytes = (third >>> 5) + 1;
    int patchWidth = IntegerRuns.width(third & 0x1f);
    int patches = fourth & 0x1f;
    long signBit = 1L << (baseBytes * Byte.SIZE - 1);
    long stored = readBigEndian(baseBytes);
    long offset = (stored & signBit) == 0 ? stored : -(stored & ~signBit);

    startPacked(widthCode, length);
    unpack(0, length, 0, buffer, 0);
    int valueWidth = width;
    startPacked(IntegerRuns.widthCode(patchWidth + (fourth >>> 5) + 1), patches);
    for (int patch = 0, index = 0; patch < patches; patch++) {
      long entry = bitsAt(input.data(), packedStart, patch * width, width);
      index += (int) (entry >>> patchWidth);
      buffer[index] |= (entry & ((1L << patchWidth) - 1)) << valueWidth;
    }
    for (int i = 0; i < length; i++) {
      buffer[i] += offset;
    }
    run = Run.BUFFERED;
  }

  private void unpack(int first, int count, int zigzag, long[] out, int at) {
    byte[] data = input.data();
    int start = packedStart;
    int bits = width;
    for (int i = at, bit = first * bits; i < at + count; i++, bit += bits) {
      out[i] = withSign(bitsAt(data, start, bit, bits), zigzag);
    }
  }

  private long readBigEndian(int bytes) {
    int at = input.take(bytes);
    return bitsAt(input.data(), at, 0, bytes * Byte.SIZE);
  }

  /** Widths above 56 are whole bytes, so a value always lies within one word. */
  private static long bitsAt(byte[] data, int start, int bit, int width) {
    return Long.reverseBytes(Bytes.word(data, start + (bit >>> 3))) << (bit & 7) >>> -width;
  }

  private static long withSign(long stored, int zigzag) {
    return stored >>> zigzag ^ -(stored & zigzag);
  }
}
