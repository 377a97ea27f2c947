package dev.skep.exec.format.columnar;

import com.github.luben.zstd.Zstd;
import dev.skep.exec.format.ByteBuilder;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.lzo.LzoCompressor;
import io.airlift.compress.lzo.LzoDecompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.Inflater;
import org.xerial.snappy.Snappy;

/** Compresses and expands whole blocks. A codec's library is loaded when it is first used. */
public enum BlockCodec {
  NONE,
  SNAPPY,
  GZIP,
  /** Deflate without a header, which ORC calls ZLIB. */
  DEFLATE,
  ZSTD,
  LZ4,
  LZO,
  /** Blocks behind the big-endian lengths that Hadoop's codecs write. */
  HADOOP_LZ4,
  HADOOP_LZO;

  private static final int ZSTD_LEVEL = 1;

  /** Expands a block into at most {@code room} bytes of {@code out}, and returns their number. */
  public int expand(byte[] in, int start, int length, byte[] out, int at, int room) {
    try {
      return switch (this) {
        case NONE -> {
          System.arraycopy(in, start, out, at, fitting(length, room));
          yield length;
        }
        case SNAPPY -> SnappyDecoder.expand(in, start, length, out, at, room);
        case GZIP -> {
          try (InputStream gzip =
              new GZIPInputStream(new ByteArrayInputStream(in, start, length), 1 << 16)) {
            yield gzip.readNBytes(out, at, room);
          }
        }
        case DEFLATE -> inflate(in, start, length, out, at, room);
        case ZSTD -> (int) Zstd.decompressByteArray(out, at, room, in, start, length);
        case LZ4 -> new Lz4Decompressor().decompress(in, start, length, out, at, room);
        case LZO -> new LzoDecompressor().decompress(in, start, length, out, at, room);
        case HADOOP_LZ4 -> LZ4.expandFramed(in, start, length, out, at, room);
        case HADOOP_LZO -> LZO.expandFramed(in, start, length, out, at, room);
      };
    } catch (IOException | DataFormatException e) {
      throw BadFileException.corrupt("a block does not decompress (" + e.getMessage() + ")");
    }
  }

  /** Appends the compressed form of a block to {@code out}. */
  public void compress(byte[] in, int start, int length, ByteBuilder out) throws IOException {
    int room = length + length / 6 + 128;
    byte[] to = out.reserve(room);
    int at = out.size();
    switch (this) {
      case NONE -> out.write(in, start, length);
      case SNAPPY -> out.advance(Snappy.compress(in, start, length, to, at));
      case GZIP -> {
        try (OutputStream gzip = new GZIPOutputStream(out, 1 << 16)) {
          gzip.write(in, start, length);
        }
      }
      case DEFLATE -> out.advance(deflate(in, start, length, to, at, room));
      case ZSTD ->
          out.advance((int) Zstd.compressByteArray(to, at, room, in, start, length, ZSTD_LEVEL));
      case LZ4 -> out.advance(new Lz4Compressor().compress(in, start, length, to, at, room));
      case LZO -> out.advance(new LzoCompressor().compress(in, start, length, to, at, room));
      case HADOOP_LZ4 -> LZ4.compressFramed(in, start, length, out);
      case HADOOP_LZO -> LZO.compressFramed(in, start, length, out);
    }
  }

  private static int fitting(int length, int room) {
    if (length < 0 || length > room) {
      throw BadFileException.corrupt("a block is longer than declared");
    }
    return length;
  }

  private static int inflate(byte[] in, int start, int length, byte[] out, int at, int room)
      throws DataFormatException {
    Inflater inflater = new Inflater(true);
    try {
      inflater.setInput(in, start, length);
      int count = inflater.inflate(out, at, room);
      if (!inflater.finished() && count < room) {
        throw new DataFormatException("it ends early");
      }
      return count;
    } finally {
      inflater.end();
    }
  }

  private static int deflate(byte[] in, int start, int length, byte[] out, int at, int room) {
    Deflater deflater = new Deflater(Deflater.BEST_SPEED, true);
    try {
      deflater.setInput(in, start, length);
      deflater.finish();
      return deflater.deflate(out, at, room);
    } finally {
      deflater.end();
    }
  }

  /** A frame is its expanded length and then blocks, each behind its compressed length. */
  private int expandFramed(byte[] in, int start, int length, byte[] out, int at, int room) {
    ByteBuffer frames = ByteBuffer.wrap(in, start, length);
    int done = 0;
    while (frames.hasRemaining()) {
      for (int end = done + fitting(frames.getInt(), room - done); done < end; ) {
        int block = fitting(frames.getInt(), frames.remaining());
        done += expand(in, frames.position(), block, out, at + done, end - done);
        frames.position(frames.position() + block);
      }
    }
    return done;
  }

  /** Hadoop's readers hold one block in a buffer of 256 KB, so frames stay well below that. */
  private void compressFramed(byte[] in, int start, int length, ByteBuilder out)
      throws IOException {
    for (int done = 0; done < length; ) {
      int piece = Math.min(length - done, 1 << 17);
      int header = out.size();
      out.writeLittleEndian(0, Long.BYTES);
      compress(in, start + done, piece, out);
      ByteBuffer.wrap(out.array(), header, Long.BYTES)
          .putInt(piece)
          .putInt(out.size() - header - Long.BYTES);
      done += piece;
    }
  }
}
