package dev.skep.exec.format.record;

import dev.skep.exec.value.Text;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A growing byte array that always ends in {@link Records#PADDING} spare bytes. */
public final class ByteBuilder extends OutputStream {
  private byte[] bytes = new byte[2 * Records.PADDING];
  private int size;

  /** The array as it is now; writing may replace it. */
  public byte[] array() {
    return bytes;
  }

  public int size() {
    return size;
  }

  public void truncate(int newSize) {
    size = newSize;
  }

  /** Appends {@code count} bytes for the caller to fill, and gives their start. */
  public int extend(int count) {
    if (count > bytes.length - Records.PADDING - size) {
      long needed = (long) size + count + Records.PADDING;
      bytes =
          Arrays.copyOf(
              bytes, Math.toIntExact(Math.max(needed, Math.min(2L * bytes.length, 1 << 30))));
    }
    size += count;
    return size - count;
  }

  @Override
  public void write(int value) {
    int at = extend(1);
    bytes[at] = (byte) value;
  }

  @Override
  public void write(byte[] source) {
    write(source, 0, source.length);
  }

  @Override
  public void write(byte[] source, int start, int length) {
    int at = extend(length);
    System.arraycopy(source, start, bytes, at, length);
  }

  public void write(Text text) {
    write(text.bytes(), text.start(), text.length());
  }

  public void write(String text) {
    write(text.getBytes(StandardCharsets.UTF_8));
  }

  /** The low {@code count} bytes of a number, the highest first. */
  public void writeBigEndian(long value, int count) {
    int at = extend(count);
    for (int i = 0; i < count; i++) {
      bytes[at + i] = (byte) (value >>> (8 * (count - 1 - i)));
    }
  }

  /** Writes the contents to a stream and empties this builder. */
  public void drainTo(OutputStream out) throws IOException {
    out.write(bytes, 0, size);
    size = 0;
  }
}
