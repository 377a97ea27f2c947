package dev.skep.exec.format.codec;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * A bzip2 file, decompressed from the first block that starts in a byte range on.
 *
 * <p>Blocks are independent, and each starts with a 48-bit marker at any bit position. Each one is
 * cut out and given a header and a trailer, which makes it a whole stream for the decompressor.
 * That is Commons Compress's, which cannot start in the middle of a file.
 */
public final class Bzip2Blocks extends InputStream {
  private static final long BLOCK_MARKER = 0x314159265359L;
  private static final long END_MARKER = 0x177245385090L;
  private static final int MARKER_BITS = 48;
  private static final int CHECKSUM_BITS = 32;
  private static final byte[] HEADER = {'B', 'Z', 'h', '9'};

  private final InputStream compressed;
  private final long rangeEnd;
  private final byte[] input = new byte[1 << 16];
  private int inputAt;
  private int inputEnd;
  private long position;
  private long window;

  /** How many bits of the byte last read lie after the marker last found. */
  private int spareBits;

  private long marker = -1;
  private InputStream block = InputStream.nullInputStream();
  private long delivered;
  private long owned = Long.MAX_VALUE;

  /** {@code compressed} starts at byte {@code start} of the file. */
  public Bzip2Blocks(InputStream compressed, long start, long length) {
    this.compressed = compressed;
    this.position = start;
    this.rangeEnd = start + length;
  }

  /** The decompressed size of the range's own blocks; unbounded until reading has passed them. */
  public long ownedBytes() {
    return owned;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    int count;
    while ((count = block.read(buffer, offset, length)) < 0) {
      if (!openNextBlock()) {
        return -1;
      }
    }
    delivered += count;
    return count;
  }

  @Override
  public void close() throws IOException {
    compressed.close();
  }

  private boolean openNextBlock() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    while (marker != BLOCK_MARKER) {
      boolean atFileStart = position == 0;
      if (!findMarker(bytes)) {
        if (atFileStart && position > 0) {
          throw new IOException("not a bzip2 file");
        }
        return false;
      }
    }
    if ((position * 8 - spareBits - MARKER_BITS) / 8 >= rangeEnd) {
      owned = Math.min(owned, delivered);
    }
    int leadingBits = spareBits;
    bytes.reset();
    bytes.write((int) window);
    if (!findMarker(bytes)) {
      throw new EOFException("the last bzip2 block is cut short");
    }
    int bits = leadingBits + (bytes.size() - 1) * 8 - spareBits - MARKER_BITS;
    block =
        StreamCodec.BZIP2.decompress(
            new ByteArrayInputStream(asStream(bytes.toByteArray(), leadingBits, bits)));
    return true;
  }

  /** Reads up to the byte in which the next marker ends. */
  private boolean findMarker(ByteArrayOutputStream passed) throws IOException {
    while (true) {
      if (inputAt == inputEnd) {
        inputAt = 0;
        inputEnd = compressed.readNBytes(input, 0, input.length);
        if (inputEnd == 0) {
          marker = -1;
          return false;
        }
      }
      int from = inputAt;
      boolean found = false;
      while (!found && inputAt < inputEnd) {
        found = endsMarker(input[inputAt++]);
      }
      passed.write(input, from, inputAt - from);
      position += inputAt - from;
      if (found) {
        return true;
      }
    }
  }

  private boolean endsMarker(byte next) {
    window = window << 8 | (next & 0xff);
    for (int shift = 0; shift < 8; shift++) {
      long candidate = window >>> shift & ((1L << MARKER_BITS) - 1);
      if (candidate == BLOCK_MARKER || candidate == END_MARKER) {
        marker = candidate;
        spareBits = shift;
        return true;
      }
    }
    return false;
  }

  /** A stream of one block, whose {@code bits} start in the low bits of the first byte. */
  private static byte[] asStream(byte[] bytes, int leadingBits, int bits) throws IOException {
    if (bits < CHECKSUM_BITS) {
      throw new IOException("a bzip2 block is damaged");
    }
    int body = HEADER.length + MARKER_BITS / 8;
    byte[] stream = Arrays.copyOf(HEADER, body + (bits + MARKER_BITS + CHECKSUM_BITS + 7) / 8);
    putBits(stream, HEADER.length * 8, BLOCK_MARKER, MARKER_BITS);
    for (int i = 0; i < (bits + 7) / 8; i++) {
      stream[body + i] =
          (byte) (bytes[i] << (8 - leadingBits) | (bytes[i + 1] & 0xff) >>> leadingBits);
    }
    // The checksum of a stream of one block is that block's, which follows its marker.
    int checksum = ByteBuffer.wrap(stream).getInt(body);
    putBits(stream, body * 8 + bits, END_MARKER, MARKER_BITS);
    putBits(stream, body * 8 + bits + MARKER_BITS, checksum, CHECKSUM_BITS);
    return stream;
  }

  private static void putBits(byte[] target, int at, long value, int count) {
    for (int i = 0; i < count; i++) {
      int index = (at + i) >>> 3;
      int bit = 0x80 >>> ((at + i) & 7);
      boolean set = (value >>> (count - 1 - i) & 1) != 0;
      target[index] = (byte) (set ? target[index] | bit : target[index] & ~bit);
    }
  }
}
