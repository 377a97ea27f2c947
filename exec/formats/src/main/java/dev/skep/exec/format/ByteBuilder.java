package dev.skep.exec.format;

import dev.skep.exec.value.Bytes;
import dev.skep.exec.value.Text;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A growing array of bytes that always ends in {@link #PADDING} spare ones. */
public final class ByteBuilder extends OutputStream {
  /** Lets encoders write, and decoders read, whole words past the last byte. */
  public static final int PADDING = 80;

  private static final int LONGEST_VARINT = 10;
  private static final int LARGEST_GROWTH = 1 << 30;

  /** A larger array is given up when drained, or each open file would keep its longest row. */
  private static final int LARGEST_KEPT = 1 << 19;

  private byte[] bytes = new byte[2 * PADDING];
  private int size;

  /** The array as it is now; writing may replace it. */
  public byte[] array() {
    return bytes;
  }

  public int size() {
    return size;
  }

  public void clear() {
    size = 0;
  }

  public void truncate(int newSize) {
    size = newSize;
  }

  /** Makes room for {@code count} more bytes, to be put into the array and then counted. */
  public byte[] reserve(long count) {
    if (count > bytes.length - PADDING - size) {
      long grown = Math.min(bytes.length * 3L / 2, LARGEST_GROWTH);
      bytes = Arrays.copyOf(bytes, Math.toIntExact(Math.max(size + count + PADDING, grown)));
    }
    return bytes;
  }

  public void advance(int count) {
    size += count;
  }

  /** Appends {@code count} bytes for the caller to fill, and gives their start. */
  public int extend(int count) {
    reserve(count);
    size += count;
    return size - count;
  }

  @Override
  public void write(int value) {
    reserve(1)[size++] = (byte) value;
  }

  @Override
  public void write(byte[] source) {
    write(source, 0, source.length);
  }

  @Override
  public void write(byte[] source, int start, int length) {
    System.arraycopy(source, start, reserve(length), size, length);
    size += length;
  }

  public void write(Text text) {
    write(text.bytes(), text.start(), text.length());
  }

  public void write(String text) {
    write(text.getBytes(StandardCharsets.UTF_8));
  }

  /** The low {@code width} bytes of a number, the lowest first. */
  public void writeLittleEndian(long value, int width) {
    Bytes.putWord(reserve(width), size, value);
    size += width;
  }

  /** The low {@code width} bytes of a number, the highest first. */
  public void writeBigEndian(long value, int width) {
    writeLittleEndian(Long.reverseBytes(value << (Long.SIZE - Byte.SIZE * width)), width);
  }

  /** Seven bits to a byte, the lowest first. */
  public void writeVarint(long value) {
    byte[] out = reserve(LONGEST_VARINT);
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

  /** Writes the contents to a stream and empties this builder. */
  public void drainTo(OutputStream out) throws IOException {
    out.write(bytes, 0, size);
    release();
  }

  /** Empties this builder, and frees its array if that is large. */
  public void release() {
    size = 0;
    if (bytes.length > LARGEST_KEPT) {
      bytes = new byte[2 * PADDING];
    }
  }
}
