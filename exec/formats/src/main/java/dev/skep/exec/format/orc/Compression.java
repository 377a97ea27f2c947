package dev.skep.exec.format.orc;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.format.ByteBuilder;
import dev.skep.exec.format.columnar.BadFileException;
import dev.skep.exec.format.columnar.BlockCodec;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.value.Text;
import java.io.IOException;
import java.util.Arrays;
import org.apache.orc.OrcProto.CompressionKind;

/**
 * How a file's streams are compressed: in chunks, each behind three bytes that give its length and
 * say whether it was left as it is. An uncompressed file has no chunks. Used by one thread.
 */
final class Compression {
  static final int HEADER = 3;
  static final int LARGEST_CHUNK = (1 << 23) - 1;

  /** Less than this is not worth compressing. */
  private static final int SMALLEST_CHUNK = 64;

  final CompressionKind kind;
  final BlockCodec codec;
  final int chunkSize;
  private final ByteBuilder scratch = new ByteBuilder();

  Compression(CompressionKind kind, long chunkSize) {
    this.kind = kind;
    this.chunkSize = (int) Math.min(chunkSize, LARGEST_CHUNK);
    this.codec =
        switch (kind) {
          case NONE -> BlockCodec.NONE;
          case ZLIB -> BlockCodec.DEFLATE;
          case SNAPPY -> BlockCodec.SNAPPY;
          case LZO -> BlockCodec.LZO;
          case LZ4 -> BlockCodec.LZ4;
          case ZSTD -> BlockCodec.ZSTD;
          case BROTLI -> throw new BadFileException("the codec BROTLI is not supported");
        };
  }

  static Compression forWriting(Settings settings) {
    String name = settings.get(OrcSettings.COMPRESSION).strip();
    for (CompressionKind kind : CompressionKind.values()) {
      if (kind.name().equalsIgnoreCase(name) && kind != CompressionKind.BROTLI) {
        return new Compression(kind, Math.max(1 << 10, settings.get(OrcSettings.CHUNK_SIZE)));
      }
    }
    throw ErrorCode.INVALID_SETTING.raise(
        name, OrcSettings.COMPRESSION.key(), "expected NONE, ZLIB, SNAPPY, ZSTD, LZ4 or LZO");
  }

  /** Expands a chunk into a buffer that the file's streams share. */
  Text expand(byte[] in, int start, int length) {
    scratch.clear();
    byte[] out = scratch.reserve(chunkSize);
    return new Text(out, 0, codec.expand(in, start, length, out, 0, chunkSize));
  }

  /** The chunks for some bytes; they are only tried with the codec if {@code worthTrying}. */
  byte[] compress(byte[] in, int from, int length, boolean worthTrying) throws IOException {
    if (codec == BlockCodec.NONE) {
      return Arrays.copyOfRange(in, from, from + length);
    }
    scratch.clear();
    for (int done = 0; done < length; done += chunkSize) {
      int piece = Math.min(chunkSize, length - done);
      int start = scratch.size();
      boolean original = !worthTrying || piece < SMALLEST_CHUNK;
      scratch.writeLittleEndian(0, HEADER);
      if (!original) {
        codec.compress(in, from + done, piece, scratch);
        original = scratch.size() - start - HEADER >= piece;
      }
      if (original) {
        scratch.truncate(start + HEADER);
        scratch.write(in, from + done, piece);
      }
      int header = (scratch.size() - start - HEADER) << 1 | (original ? 1 : 0);
      for (int i = 0; i < HEADER; i++) {
        scratch.array()[start + i] = (byte) (header >>> (Byte.SIZE * i));
      }
    }
    return scratch.toByteArray();
  }

  long sizeInBytes() {
    return scratch.array().length;
  }
}
