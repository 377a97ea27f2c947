package dev.skep.exec.format.orc;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Parser;
import dev.skep.exec.format.columnar.BadFileException;
import dev.skep.exec.format.columnar.BlockCodec;
import dev.skep.exec.format.columnar.RangeInput;
import dev.skep.exec.memory.Heap;
import dev.skep.exec.storage.InputFile;
import dev.skep.exec.value.Bytes;
import dev.skep.exec.value.Text;
import java.util.Arrays;
import java.util.PrimitiveIterator;

/** One stream, expanded a chunk at a time into a buffer that decoders use in place. */
final class StreamInput {
  /** How much of an uncompressed stream is read at once. */
  private static final int PIECE = 1 << 16;

  private final RangeInput raw;
  private final long start;
  private final Compression compression;
  private byte[] data = new byte[RangeInput.PADDING];
  private int position;
  private int limit;

  /** Where the last chunk starts in the stream, and in the buffer. */
  private long chunkOffset = -1;

  private int chunkStart;

  StreamInput(InputFile file, long start, long length, Compression compression) {
    this.raw = new RangeInput(file, start, length);
    this.start = start;
    this.compression = compression;
  }

  /** Parses the whole stream as one message. */
  <T> T parse(Parser<T> parser) {
    int length = prefetch(Integer.MAX_VALUE);
    try {
      return parser.parseFrom(data, position, length);
    } catch (InvalidProtocolBufferException e) {
      throw BadFileException.corrupt("the metadata at byte " + start + " is invalid");
    }
  }

  /** The buffer, which may change whenever more is read. */
  byte[] data() {
    return data;
  }

  int position() {
    return position;
  }

  /** Gets some bytes into the buffer, or all that are left, and returns how many it now holds. */
  int prefetch(int count) {
    while (limit - position < count && raw.remaining() > 0) {
      loadChunk();
    }
    return limit - position;
  }

  /** Passes some bytes, and returns where they lie in the buffer until more is read. */
  int take(int count) {
    if (count > limit - position || count < 0) {
      require(count);
    }
    position += count;
    return position - count;
  }

  int readByte() {
    int at = take(1);
    return data[at] & 0xff;
  }

  long readVarint() {
    long value = 0;
    for (int shift = 0, next = 0x80; next >= 0x80; shift += 7) {
      next = readByte();
      value |= (next & 0x7fL) << shift;
    }
    return value;
  }

  /** Takes from an index entry the offset of a chunk, and if compressed an offset within it. */
  void seek(PrimitiveIterator.OfLong positions) {
    long offset = positions.nextLong();
    int within = compression.codec == BlockCodec.NONE ? 0 : Math.toIntExact(positions.nextLong());
    if (offset == chunkOffset) {
      position = chunkStart;
    } else {
      raw.seek(start + offset);
      chunkOffset = -1;
      position = 0;
      limit = 0;
    }
    take(within);
  }

  private void require(int count) {
    if (count < 0 || prefetch(count) < count) {
      throw BadFileException.corrupt("the stream at byte " + start + " ends early");
    }
  }

  private void loadChunk() {
    System.arraycopy(data, position, data, 0, limit - position);
    limit -= position;
    position = 0;
    chunkStart = limit;
    chunkOffset = raw.offset() - start;
    int header = (int) Math.min(PIECE, raw.remaining()) << 1 | 1;
    if (compression.codec != BlockCodec.NONE) {
      int at = raw.take(Compression.HEADER);
      header = (int) Bytes.partialWord(raw.window(), at, Compression.HEADER);
    }
    int length = header >>> 1;
    int at = raw.take(length);
    if ((header & 1) != 0) {
      append(new Text(raw.window(), at, length));
    } else if (data.length - limit - RangeInput.PADDING >= compression.chunkSize) {
      limit +=
          compression.codec.expand(raw.window(), at, length, data, limit, compression.chunkSize);
    } else {
      // Most streams of a wide or small table are short, and need no room for a full chunk.
      append(compression.expand(raw.window(), at, length));
    }
  }

  private void append(Text chunk) {
    int needed = Math.addExact(limit + RangeInput.PADDING, chunk.length());
    if (needed > data.length) {
      Heap.checkPiece(needed, "a dictionary or a run of strings in an ORC file");
      data = Arrays.copyOf(data, Math.max(needed, raw.remaining() > 0 ? needed + needed / 2 : 0));
    }
    System.arraycopy(chunk.bytes(), chunk.start(), data, limit, chunk.length());
    limit += chunk.length();
  }
}
