package dev.skep.exec.format.codec;

import java.io.IOException;
import java.io.InputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;

/** Expands zlib streams that follow one another, as Hadoop does; the JDK stops after the first. */
final class ZlibStreams extends InflaterInputStream {
  private static final int BUFFER_BYTES = 1 << 12;

  ZlibStreams(InputStream in) {
    super(in, new Inflater(), BUFFER_BYTES);
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    while (true) {
      int count = super.read(buffer, offset, length);
      if (count >= 0 || !startNext()) {
        return count;
      }
    }
  }

  @Override
  public void close() throws IOException {
    inf.end();
    super.close();
  }

  private boolean startNext() throws IOException {
    int left = inf.getRemaining();
    if (left == 0) {
      left = len = Math.max(0, in.read(buf));
    }
    if (left > 0) {
      inf.reset();
      inf.setInput(buf, len - left, left);
    }
    return left > 0;
  }
}
