package dev.skep.exec.format.parquet;

import dev.skep.exec.format.ByteBuilder;
import dev.skep.exec.format.columnar.BadFileException;
import dev.skep.exec.format.columnar.NullMask;
import dev.skep.exec.value.Bytes;
import dev.skep.exec.value.Text;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;

/**
 * Rewrites a page in one of the rarer encodings as PLAIN, so that one set of decoders serves all.
 */
final class Transcoder {
  private final ByteBuilder plain = new ByteBuilder();
  private final Leaf leaf;
  private byte[] data = Bytes.NONE;
  private int position;

  Transcoder(Leaf leaf) {
    this.leaf = leaf;
  }

  /**
   * The result is valid until the next call.
   *
   * @param count the number of values, NULLs aside
   */
  Text toPlain(Encoding encoding, Text values, int count) {
    plain.clear();
    data = values.bytes();
    position = values.start();
    if (count == 0) {
      return Text.EMPTY;
    } else if (leaf.physicalType() == Type.BOOLEAN) {
      booleans(encoding, values, count);
    } else {
      switch (encoding) {
        case PLAIN -> {
          return leaf.uniform(values, count);
        }
        case DELTA_BINARY_PACKED -> {
          for (long value : deltas(count)) {
            plain.writeLittleEndian(value, leaf.width());
          }
        }
        case DELTA_LENGTH_BYTE_ARRAY -> byteArrays(new long[count], deltas(count));
        case DELTA_BYTE_ARRAY -> byteArrays(deltas(count), deltas(count));
        case BYTE_STREAM_SPLIT -> interleave(count);
        default -> throw new BadFileException("the encoding " + encoding + " is not supported");
      }
    }
    if (position > values.end()) {
      throw BadFileException.corrupt("a page has too few values");
    }
    return leaf.uniform(new Text(plain.array(), 0, plain.size()), count);
  }

  private void booleans(Encoding encoding, Text values, int count) {
    if (encoding == Encoding.PLAIN) {
      for (int i = 0; i < count; i++) {
        plain.write(data[position + (i >>> 3)] >> (i & 7) & 1);
      }
      position += (count + 7) >>> 3;
    } else {
      int[] flags = new int[count + NullMask.SLACK];
      HybridDecoder decoder = new HybridDecoder();
      decoder.reset(values.slice(Integer.BYTES, values.length()), 1);
      decoder.read(flags, count);
      for (int i = 0; i < count; i++) {
        plain.write(flags[i]);
      }
    }
  }

  /** Each value is a prefix of the one before it, and a suffix of its own. */
  private void byteArrays(long[] prefixes, long[] suffixes) {
    int previous = 0;
    for (int i = 0; i < prefixes.length; i++) {
      int prefix = (int) prefixes[i];
      int suffix = (int) suffixes[i];
      if (prefix > plain.size() - previous || suffix > data.length - position) {
        throw BadFileException.corrupt("a string runs past the end of its page");
      } else if (leaf.width() == 0) {
        plain.writeLittleEndian(prefix + suffix, Integer.BYTES);
      }
      int start = plain.size();
      plain.write(plain.array(), previous, prefix);
      plain.write(data, position, suffix);
      position += suffix;
      previous = start;
    }
  }

  /** The page holds all the first bytes, then all the second bytes, and so on. */
  private void interleave(int count) {
    int width = leaf.width();
    byte[] out = plain.reserve((long) count * width);
    for (int stream = 0; stream < width; stream++) {
      for (int i = 0; i < count; i++) {
        out[i * width + stream] = data[position++];
      }
    }
    plain.advance(count * width);
  }

  /** Blocks of differences, each with a minimum and with miniblocks of their own bit widths. */
  private long[] deltas(int count) {
    int blockSize = (int) varint();
    int miniblocks = (int) varint();
    int miniblockSize = blockSize / miniblocks;
    if (varint() != count || miniblockSize <= 0) {
      throw BadFileException.corrupt("a page's header and its values disagree");
    }
    long[] values = new long[count];
    values[0] = signedVarint();
    for (int at = 1; at < count; ) {
      long minimum = signedVarint();
      int widths = position;
      position += miniblocks;
      for (int miniblock = 0; miniblock < miniblocks && at < count; miniblock++) {
        int width = data[widths + miniblock];
        long bit = position * 8L;
        for (int end = Math.min(count, at + miniblockSize); at < end; at++, bit += width) {
          values[at] = values[at - 1] + minimum + bits(bit, width);
        }
        position += miniblockSize / 8 * width;
      }
    }
    return values;
  }

  private long bits(long place, int width) {
    int at = (int) (place >>> 3);
    int shift = (int) place & 7;
    long bits = Bytes.word(data, at) >>> shift | (long) data[at + 8] << 1 << (63 - shift);
    return width == 0 ? 0 : bits & (-1L >>> -width);
  }

  private long signedVarint() {
    long zigzag = varint();
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }

  private long varint() {
    long value = 0;
    for (int shift = 0, next = -1; next < 0; shift += 7) {
      next = data[position++];
      value |= (next & 0x7fL) << shift;
    }
    return value;
  }
}
