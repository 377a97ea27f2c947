package dev.skep.exec.storage;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** An open file, read at any position. */
public interface InputFile extends Closeable {
  /** Reads at least one byte unless the file ends at {@code position}, which gives -1. */
  int read(long position, byte[] buffer, int offset, int length) throws IOException;

  /** Whether each read is a request, so that it pays to {@link #prefetch}. */
  default boolean isRemote() {
    return false;
  }

  /**
   * Announces the ranges that will be read next, each forwards, in place of any earlier ones.
   *
   * @param memory about how many bytes may be held for them
   */
  default void prefetch(List<ByteRange> ranges, long memory) {}

  default void readFully(long position, byte[] buffer, int offset, int length) throws IOException {
    for (int done = 0; done < length; ) {
      int count = read(position + done, buffer, offset + done, length - done);
      if (count < 0) {
        throw new EOFException("the file ends early, at byte " + (position + done));
      }
      done += count;
    }
  }

  /** The bytes from a position on, unbuffered. Closing the stream closes this file. */
  default InputStream stream(long start) {
    return new InputStream() {
      private long position = start;

      @Override
      public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
      }

      @Override
      public int read(byte[] buffer, int offset, int length) throws IOException {
        int count = length == 0 ? 0 : InputFile.this.read(position, buffer, offset, length);
        position += Math.max(count, 0);
        return count;
      }

      @Override
      public void close() throws IOException {
        InputFile.this.close();
      }
    };
  }
}
