package dev.skep.exec.format.codec;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Reports whatever a decompressor throws at damaged data as an {@code IOException}. */
final class CheckedStream extends FilterInputStream {
  private final StreamCodec codec;

  CheckedStream(StreamCodec codec, InputStream decompressed) {
    super(decompressed);
    this.codec = codec;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    try {
      return in.read(buffer, offset, length);
    } catch (IOException e) {
      throw damaged(e.getMessage() == null ? "" : " (" + e.getMessage() + ")", e);
    } catch (RuntimeException e) {
      throw damaged("", e);
    } catch (OutOfMemoryError e) {
      // The block codecs allocate whatever length the stream declares.
      throw damaged(" (a block is larger than the free memory)", e);
    }
  }

  private IOException damaged(String detail, Throwable cause) {
    return new IOException(
        "damaged or cut short, or not in Hadoop's " + codec.extension() + " layout" + detail,
        cause);
  }
}
