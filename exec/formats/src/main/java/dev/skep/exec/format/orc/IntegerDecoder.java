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

  /** Runs up to this long are gathered in the buffer, many at a time. */
  private static final int SHORT_RUN = 64;

  /** A delta run of at most {@link #SHORT_RUN} values whose base takes one byte and step is 0. */
  private static final long SMALL_REPEAT = 0xc000_0000_0000_0000L;

  private static final long SMALL_REPEAT_MASK = 0xffc0_80ff_0000_0000L;

  private enum Run {
    ARITHMETIC,
    PACKED,
    BUFFERED
  }

  private final StreamInput input;
  private final boolean secondVersion;

  /** 1 if values are in zigzag form, and otherwise 0. */
  private final int sign;

  private final long[] buffer = new long[IntegerRuns.LONGEST + SHORT_RUN];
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
      startRun();
    }
    return length - used;
  }

  private void startRun() {
    if (!secondVersion) {
      startFirstVersion((byte) input.readByte());
    } else if (!gatherShortRuns()) {
      int header = (int) readBigEndian(2);
      int widthCode = (header >>> 9) & 0x1f;
      length = (header & 0x1ff) + 1;
      switch (header >>> 14) {
        case IntegerRuns.DIRECT -> startPacked(widthCode, length);
        case IntegerRuns.DELTA -> startDelta(widthCode);
        default -> startPatched(widthCode);
      }
    }
  }

  /**
   * Writers break off a run wherever a value comes thrice, so a column of few distinct values is
   * mostly runs of a handful. This loop takes them with few branches, writing past each one's end.
   */
  private boolean gatherShortRuns() {
    int available = input.prefetch(IntegerRuns.LONGEST * (Long.BYTES + 2));
    byte[] data = input.data();
    int start = input.position();
    int at = start;
    int filled = 0;
    while (filled <= IntegerRuns.LONGEST - SHORT_RUN && at < start + available) {
      long word = Long.reverseBytes(Bytes.word(data, at));
      int header = (int) (word >>> 48);
      int kind = header >>> 14;
      int count = (header & 0x1ff) + 1;
      if (kind == IntegerRuns.SHORT_REPEAT) {
        int bytes = (header >>> 11) + 1;
        fillTen(filled, withSign(bitsAt(data, at + 1, 0, bytes * Byte.SIZE), sign));
        count = ((header >>> 8) & 7) + ByteDecoder.SHORTEST_REPEAT;
        at += 1 + bytes;
      } else if (kind == IntegerRuns.DIRECT && count <= SHORT_RUN) {
        int bits = IntegerRuns.width((header >>> 9) & 0x1f);
        unpackByEights(data, at + 2, bits, count, filled);
        at += 2 + ((count * bits + 7) >>> 3);
      } else if ((word & SMALL_REPEAT_MASK) == SMALL_REPEAT) {
        long value = withSign((word >>> 40) & 0x7f, sign);
        for (int done = 0; done < count; done += 10) {
          fillTen(filled + done, value);
        }
        at += 4;
      } else {
        break;
      }
      filled += count;
    }
    input.take(at - start);
    run = Run.BUFFERED;
    length = filled;
    return filled > 0;
  }

  private void fillTen(int at, long value) {
    for (int i = 0; i < 10; i++) {
      buffer[at + i] = value;
    }
  }

  private void unpackByEights(byte[] data, int start, int bits, int count, int at) {
    for (int done = 0, from = start; done < count; done += 8, from += bits) {
      if (bits <= Byte.SIZE) {
        long word = Long.reverseBytes(Bytes.word(data, from));
        for (int i = 0; i < 8; i++, word <<= bits) {
          buffer[at + done + i] = withSign(word >>> -bits, sign);
        }
      } else {
        for (int i = 0; i < 8; i++) {
          buffer[at + done + i] = withSign(bitsAt(data, from, i * bits, bits), sign);
        }
      }
    }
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
    int i = at;
    int bit = first * bits;
    for (; bits <= 14 && i <= at + count - 4; i += 4, bit += 4 * bits) {
      long word = Long.reverseBytes(Bytes.word(data, start + (bit >>> 3))) << (bit & 7);
      for (int j = 0; j < 4; j++, word <<= bits) {
        out[i + j] = withSign(word >>> -bits, zigzag);
      }
    }
    for (; i < at + count; i++, bit += bits) {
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
