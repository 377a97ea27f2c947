package dev.skep.exec.block;

import dev.skep.exec.value.Bytes;
import dev.skep.exec.value.Text;
import io.airlift.compress.lz4.Lz4Decompressor;
import java.util.Arrays;

/** Reads what {@link BlockOutput} wrote. */
final class BlockInput {
  private final byte[] bytes;
  private int position;

  BlockInput(byte[] bytes, int start) {
    this.bytes = bytes;
    this.position = start;
  }

  int readByte() {
    return bytes[position++];
  }

  long readWord() {
    position += Long.BYTES;
    return Bytes.word(bytes, position - Long.BYTES);
  }

  long readNumber() {
    long zigzag = 0;
    int next;
    int shift = 0;
    do {
      next = bytes[position++];
      zigzag |= (next & 0x7fL) << shift;
      shift += 7;
    } while (next < 0);
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }

  int readCount() {
    return (int) readNumber();
  }

  /** The next bytes, not copied. */
  Text readBytes(int length) {
    position += length;
    return new Text(bytes, position - length, length);
  }

  boolean[] readFlags(int count) {
    boolean[] flags = new boolean[count];
    for (int i = 0; i < count; i++) {
      flags[i] = (bytes[position + (i >> 3)] >> (i & 7) & 1) != 0;
    }
    position += (count + 7) >> 3;
    return flags;
  }

  void readPacked(long[] values, int count) {
    long least = readNumber();
    int width = readByte();
    if (width == 0) {
      Arrays.fill(values, 0, count, least);
    } else if (width == Long.BYTES) {
      for (int i = 0; i < count; i++) {
        values[i] = least + Bytes.word(bytes, position + i * Long.BYTES);
      }
    } else {
      for (int i = 0, at = position; i < count; i++, at += width) {
        values[i] = least + Bytes.partialWord(bytes, at, width);
      }
    }
    position += count * width;
  }

  /** The plain bytes of a section. */
  Text readSection() {
    long lengths = readWord();
    int plain = (int) (lengths >>> Integer.SIZE);
    Text stored = readBytes((int) lengths);
    if (stored.length() == plain) {
      return stored;
    }
    byte[] unpacked = new byte[plain];
    new Lz4Decompressor().decompress(bytes, stored.start(), stored.length(), unpacked, 0, plain);
    return Text.of(unpacked);
  }
}
