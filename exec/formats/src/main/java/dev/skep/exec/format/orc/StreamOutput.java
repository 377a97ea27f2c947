package dev.skep.exec.format.orc;

import dev.skep.exec.format.ByteBuilder;
import dev.skep.exec.format.columnar.BlockCodec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.apache.orc.OrcProto.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One stream of a stripe that is being written. Each group of rows starts a new chunk and a new
 * run, so the stream holds nothing uncompressed between groups but the last few bits of booleans.
 */
final class StreamOutput {
  private static final int LONGEST_LITERALS = 128;
  private static final int LONGEST_REPEAT = 127 + ByteDecoder.SHORTEST_REPEAT;

  /** After a group that hardly shrinks, so many are stored without trying. */
  private static final int UNTRIED_GROUPS = 8;

  final Stream.Kind kind;
  private final Compression compression;
  private final ByteBuilder plain;
  private final List<byte[]> chunks = new ArrayList<>();
  private final List<List<Long>> positions = new ArrayList<>();
  private long length;
  private int untried;
  private int lastByte;
  private int lastBits;

  /**
   * @param plain a buffer that the file's streams share
   */
  StreamOutput(Stream.Kind kind, Compression compression, ByteBuilder plain) {
    this.kind = kind;
    this.compression = compression;
    this.plain = plain;
  }

  long length() {
    return length;
  }

  /** Where a group starts, for the index. */
  List<Long> positions(int group) {
    return positions.get(group);
  }

  /** Adds a group whose bytes are written by a callback. */
  void writeRaw(Consumer<ByteBuilder> writer) throws IOException {
    mark();
    writer.accept(plain);
    seal();
  }

  void writeIntegers(long[] values, int count, boolean signed) throws IOException {
    mark().add(0L);
    IntegerEncoder.write(values, count, signed, plain);
    seal();
  }

  void writeBytes(byte[] values, int count) throws IOException {
    mark().add(0L);
    writeRuns(values, count);
  }

  /** Adds a group of bits: those of {@code flags} turned over, or without it, ones. */
  void writeInvertedBits(boolean @Nullable [] flags, int count) throws IOException {
    mark().addAll(List.of(0L, (long) lastBits));
    int total = lastBits + count;
    byte[] bytes = new byte[total / Byte.SIZE + 1];
    Arrays.fill(bytes, (byte) -1);
    bytes[0] = (byte) (lastByte | 0xff >>> lastBits);
    for (int i = 0; flags != null && i < count; i++) {
      int bit = lastBits + i;
      bytes[bit >>> 3] &= (byte) ~((flags[i] ? 0x80 : 0) >>> (bit & 7));
    }
    lastByte = bytes[total / Byte.SIZE];
    lastBits = total % Byte.SIZE;
    writeRuns(bytes, total / Byte.SIZE);
  }

  /** The stream's bytes. */
  List<byte[]> finish() throws IOException {
    if (lastBits > 0) {
      writeRuns(new byte[] {(byte) lastByte}, 1);
    }
    return chunks;
  }

  private List<Long> mark() {
    List<Long> position = new ArrayList<>(List.of(length));
    if (compression.codec != BlockCodec.NONE) {
      position.add(0L);
    }
    positions.add(position);
    return position;
  }

  private void writeRuns(byte[] values, int count) throws IOException {
    int written = 0;
    for (int at = 0; at < count; ) {
      int end = at + 1;
      while (end < Math.min(count, at + LONGEST_REPEAT) && values[end] == values[at]) {
        end++;
      }
      if (end - at >= ByteDecoder.SHORTEST_REPEAT) {
        writeLiterals(values, written, at);
        plain.write(end - at - ByteDecoder.SHORTEST_REPEAT);
        plain.write(values[at]);
        written = end;
      }
      at = end;
    }
    writeLiterals(values, written, count);
    seal();
  }

  private void writeLiterals(byte[] values, int from, int to) {
    for (int at = from; at < to; at += LONGEST_LITERALS) {
      int count = Math.min(LONGEST_LITERALS, to - at);
      plain.write(-count);
      plain.write(values, at, count);
    }
  }

  private void seal() throws IOException {
    long before = length;
    for (int done = 0; done < plain.size(); done += compression.chunkSize) {
      int piece = Math.min(compression.chunkSize, plain.size() - done);
      byte[] stored = compression.compress(plain.array(), done, piece, untried == 0);
      chunks.add(stored);
      length += stored.length;
    }
    if (untried > 0) {
      untried--;
    } else if (plain.size() > 1000 && length - before > plain.size() * 0.95) {
      untried = UNTRIED_GROUPS;
    }
    plain.clear();
  }
}
