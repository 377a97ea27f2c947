package dev.skep.exec.format.orc;

import dev.skep.exec.format.columnar.NullMask;
import dev.skep.exec.value.Bytes;
import java.util.Objects;
import java.util.PrimitiveIterator;

/** Decodes runs of bytes, which may also stand for bits, the highest first. */
final class ByteDecoder {
  static final int SHORTEST_REPEAT = 3;

  private final StreamInput input;
  private int left;

  /** Where the run's next byte lies in the buffer, and how far the one after it: 0 or 1. */
  private int at;

  private int step;

  /** Bits that were read and not yet used, the next one lowest. */
  private long bits;

  private int bitCount;

  ByteDecoder(StreamInput input) {
    this.input = input;
  }

  void read(long[] out, int count) {
    for (int i = 0; i < count; i++) {
      out[i] = next();
    }
  }

  void readBits(long[] out, int count) {
    for (int i = 0; i < count; i++) {
      if (bitCount == 0) {
        loadBits();
      }
      out[i] = bits & 1;
      bits >>>= 1;
      bitCount--;
    }
  }

  void readBits(NullMask out, int count) {
    for (int rest = count; rest > 0; ) {
      if (bitCount == 0) {
        loadBits();
      }
      int taken = Math.min(rest, bitCount);
      out.append(bits, taken);
      bits >>>= taken;
      bitCount -= taken;
      rest -= taken;
    }
  }

  void seek(PrimitiveIterator.OfLong positions) {
    input.seek(positions);
    left = 0;
    for (long skipped = positions.nextLong(); skipped > 0; skipped--) {
      next();
    }
  }

  void seekBits(PrimitiveIterator.OfLong positions) {
    seek(positions);
    bitCount = 0;
    int skipped = Objects.checkIndex((int) positions.nextLong(), Byte.SIZE + 1);
    if (skipped > 0) {
      loadBits();
      bits >>>= skipped;
      bitCount -= skipped;
    }
  }

  /** Takes up to eight bytes of the current run. */
  private void loadBits() {
    if (left == 0) {
      startRun();
    }
    int bytes = Math.min(left, Long.BYTES);
    byte[] data = input.data();
    long word = step == 0 ? (data[at] & 0xff) * 0x0101010101010101L : Bytes.word(data, at);
    bits = Long.reverse(Long.reverseBytes(word));
    bitCount = bytes * Byte.SIZE;
    at += bytes * step;
    left -= bytes;
  }

  private byte next() {
    if (left == 0) {
      startRun();
    }
    left--;
    at += step;
    return input.data()[at - step];
  }

  private void startRun() {
    int control = (byte) input.readByte();
    left = control < 0 ? -control : control + SHORTEST_REPEAT;
    step = control < 0 ? 1 : 0;
    at = input.take(control < 0 ? left : 1);
  }
}
