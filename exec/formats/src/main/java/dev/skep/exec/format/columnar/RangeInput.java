package dev.skep.exec.format.columnar;

import dev.skep.exec.format.ByteBuilder;
import dev.skep.exec.memory.Heap;
import dev.skep.exec.storage.InputFile;
import dev.skep.exec.value.Bytes;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** A range of a file, read forwards through a window that decoders use in place. */
public final class RangeInput extends InputStream {
  /** Every buffer has this much room past its contents, so that decoders can read ahead. */
  public static final int PADDING = ByteBuilder.PADDING;

  private static final int READ_AHEAD = 4096;

  private final InputFile file;
  private final long end;
  private byte[] window = Bytes.NONE;
  private long windowStart;
  private int position;
  private int limit;

  public RangeInput(InputFile file, long start, long length) {
    if (start < 0 || length < 0) {
      throw BadFileException.corrupt("an offset or a length is negative");
    }
    this.file = file;
    this.windowStart = start;
    this.end = start + length;
  }

  /** The array that {@link #take} last pointed into. */
  public byte[] window() {
    return window;
  }

  /** The offset in the file of the next byte. */
  public long offset() {
    return windowStart + position;
  }

  public long remaining() {
    return end - offset();
  }

  /** Passes the next bytes, and returns where they lie in the window until the next call. */
  public int take(int length) {
    if (length < 0 || length > remaining()) {
      throw BadFileException.corrupt("data ends early, at byte " + offset());
    }
    if (length > limit - position) {
      fill(length);
    }
    position += length;
    return position - length;
  }

  public void seek(long offset) {
    if (offset >= windowStart && offset <= windowStart + limit) {
      position = (int) (offset - windowStart);
    } else {
      windowStart = offset;
      position = 0;
      limit = 0;
    }
  }

  @Override
  public int read() {
    int at = take(1);
    return window[at] & 0xff;
  }

  @Override
  public int read(byte[] target, int offset, int length) {
    int at = take(length);
    System.arraycopy(window, at, target, offset, length);
    return length;
  }

  private void fill(int length) {
    int kept = limit - position;
    int wanted = (int) Math.min((long) length + READ_AHEAD, remaining());
    byte[] next = withRoom(window, wanted);
    System.arraycopy(window, position, next, 0, kept);
    window = next;
    windowStart += position;
    position = 0;
    limit = wanted;
    try {
      file.readFully(windowStart + kept, window, kept, wanted - kept);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The buffer itself if it holds {@code length} bytes and the padding, or else an empty one. */
  public static byte[] withRoom(byte[] buffer, int length) {
    if (length <= buffer.length - PADDING) {
      return buffer;
    }
    Heap.checkPiece(length, "a page of a file");
    return new byte[Math.addExact(length, length / 8 + PADDING)];
  }
}
