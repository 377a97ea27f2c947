package dev.skep.exec.block;

import dev.skep.exec.value.Bytes;
import io.airlift.compress.lz4.Lz4Compressor;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A growing array of encoded bytes, which {@link BlockInput} reads back. */
final class BlockOutput {
  /** Below this many bytes, compression costs more than it saves. */
  private static final int COMPRESSION_THRESHOLD = 512;

  private byte[] bytes;
  private int size;

  BlockOutput(int capacity) {
    bytes = new byte[capacity];
  }

  byte[] toByteArray() {
    return Arrays.copyOf(bytes, size);
  }

  /** Makes room for {@code count} bytes and a word more, so that whole words can be stored. */
  void reserve(long count) {
    long needed = size + count + Long.BYTES;
    if (needed > bytes.length) {
      long doubled = Math.min(2L * bytes.length, 1L << 30);
      bytes = Arrays.copyOf(bytes, Math.toIntExact(Math.max(needed, doubled)));
    }
  }

  void writeByte(int value) {
    reserve(1);
    bytes[size++] = (byte) value;
  }

  void writeWord(long value) {
    reserve(Long.BYTES);
    Bytes.putWord(bytes, size, value);
    size += Long.BYTES;
  }

  /** Seven bits a byte, after a zigzag that makes small negative numbers short too. */
  void writeNumber(long value) {
    reserve(10);
    long rest = (value << 1) ^ (value >> 63);
    for (; (rest & ~0x7fL) != 0; rest >>>= 7) {
      bytes[size++] = (byte) (rest | 0x80);
    }
    bytes[size++] = (byte) rest;
  }

  void writeBytes(byte[] source, int start, int length) {
    reserve(length);
    if (length <= Long.BYTES && start <= source.length - Long.BYTES) {
      Bytes.putWord(bytes, size, Bytes.word(source, start));
    } else {
      System.arraycopy(source, start, bytes, size, length);
    }
    size += length;
  }

  void writeFlags(boolean[] flags, int count) {
    for (int from = 0; from < count; from += Byte.SIZE) {
      int bits = 0;
      for (int i = from; i < Math.min(count, from + Byte.SIZE); i++) {
        bits |= (flags[i] ? 1 : 0) << (i - from);
      }
      writeByte(bits);
    }
  }

  /** The least value, then each value's distance from it in as few bytes as the greatest needs. */
  void writePacked(long[] values, boolean @Nullable [] nulls, int count) {
    long least = Long.MAX_VALUE;
    long greatest = Long.MIN_VALUE;
    for (int i = 0; i < count; i++) {
      if (nulls == null || !nulls[i]) {
        least = Math.min(least, values[i]);
        greatest = Math.max(greatest, values[i]);
      }
    }
    int width = (Long.SIZE + 7 - Long.numberOfLeadingZeros(greatest - least)) / Byte.SIZE;
    writeNumber(least);
    writeByte(width);
    reserve((long) count * width);
    byte[] target = bytes;
    for (int i = 0, at = size; width > 0 && i < count; i++, at += width) {
      Bytes.putWord(target, at, values[i] - least);
    }
    size += count * width;
  }

  /** Opens a section. Returns what {@link #endSection} needs. */
  int beginSection() {
    writeWord(0);
    return size;
  }

  /** Fills in the section's plain and stored lengths, which are equal unless LZ4 paid. */
  void endSection(int start, boolean compress) {
    int plain = size - start;
    if (compress && plain >= COMPRESSION_THRESHOLD) {
      Lz4Compressor compressor = new Lz4Compressor();
      byte[] packed = new byte[compressor.maxCompressedLength(plain)];
      int length = compressor.compress(bytes, start, plain, packed, 0, packed.length);
      if (length < plain - plain / 8) {
        size = start;
        writeBytes(packed, 0, length);
      }
    }
    Bytes.putWord(bytes, start - Long.BYTES, (long) plain << Integer.SIZE | (size - start));
  }
}
