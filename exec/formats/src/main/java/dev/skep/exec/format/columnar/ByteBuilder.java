package dev.skep.exec.format.columnar;

import dev.skep.exec.value.Bytes;
import java.io.OutputStream;
import java.util.Arrays;

/** A growing array of bytes, with room past its end for writing a word at a time. */
public final class ByteBuilder extends OutputStream {
  private byte[] bytes = Bytes.NONE;
  private int size;

  public byte[] array() {
    return bytes;
  }

  public int size() {
    return size;
  }

  public void clear() {
    size = 0;
  }

  /** Makes room for {@code count} more bytes, to be put into the array and then counted. */
  public byte[] reserve(long count) {
    long needed = size + count + RangeInput.PADDING;
    if (needed > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.toIntExact(Math.max(needed, bytes.length * 3L / 2)));
    }
    return bytes;
  }

  public void advance(int count) {
    size += count;
  }

  @Override
  public void write(int value) {
    reserve(1)[size++] = (byte) value;
  }

  @Override
  public void write(byte[] source, int start, int length) {
    System.arraycopy(source, start, reserve(length), size, length);
    size += length;
  }

  public void writeLittleEndian(long value, int width) {
    Bytes.putWord(reserve(width), size, value);
    size += width;
  }

  public void writeBigEndian(long value, int width) {
    writeLittleEndian(Long.reverseBytes(value << (Long.SIZE - Byte.SIZE * width)), width);
  }

  /** Seven bits to a byte, the lowest first. */
  public void writeVarint(long value) {
    byte[] out = reserve(10);
    int at = size;
    long rest = value;
    for (; rest >>> 7 != 0; rest >>>= 7) {
      out[at++] = (byte) (rest | 0x80);
    }
    out[at] = (byte) rest;
    size = at + 1;
  }

  public byte[] toByteArray() {
    return Arrays.copyOf(bytes, size);
  }
}
