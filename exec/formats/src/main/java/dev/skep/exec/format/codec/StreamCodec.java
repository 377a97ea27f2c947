package dev.skep.exec.format.codec;

import dev.skep.exec.error.ErrorCode;
import io.airlift.compress.lz4.Lz4HadoopStreams;
import io.airlift.compress.lzo.LzoHadoopStreams;
import io.airlift.compress.lzo.LzopHadoopStreams;
import io.airlift.compress.snappy.SnappyHadoopStreams;
import io.airlift.compress.zstd.ZstdHadoopStreams;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Locale;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.jspecify.annotations.Nullable;

/** A compressed stream's layout, as the Hadoop codec of the same name writes it. */
public enum StreamCodec {
  DEFLATE(".deflate", "org.apache.hadoop.io.compress.DefaultCodec"),
  GZIP(".gz", "org.apache.hadoop.io.compress.GzipCodec"),
  BZIP2(".bz2", "org.apache.hadoop.io.compress.BZip2Codec"),
  SNAPPY(".snappy", "org.apache.hadoop.io.compress.SnappyCodec"),
  LZ4(".lz4", "org.apache.hadoop.io.compress.Lz4Codec"),
  ZSTD(".zst", "org.apache.hadoop.io.compress.ZStandardCodec"),
  LZO(".lzo_deflate", "com.hadoop.compression.lzo.LzoCodec"),
  LZOP(".lzo", "com.hadoop.compression.lzo.LzopCodec");

  private static final int BUFFER_BYTES = 1 << 15;

  private final String extension;
  private final String className;

  StreamCodec(String extension, String className) {
    this.extension = extension;
    this.className = className;
  }

  /** The codec that a file's name calls for, in any letter case. */
  public static @Nullable StreamCodec ofFile(String path) {
    for (StreamCodec codec : values()) {
      int length = codec.extension.length();
      if (path.regionMatches(true, path.length() - length, codec.extension, 0, length)) {
        return codec;
      }
    }
    return null;
  }

  /** By Hadoop's class name, or by a short one such as {@code GzipCodec} or {@code gzip}. */
  public static StreamCodec named(String name) {
    String simple = name.substring(name.lastIndexOf('.') + 1).strip().toLowerCase(Locale.ROOT);
    return switch (simple.replaceFirst("codec$", "")) {
      case "default", "deflate" -> DEFLATE;
      case "gzip" -> GZIP;
      case "bzip2" -> BZIP2;
      case "snappy" -> SNAPPY;
      case "lz4" -> LZ4;
      case "zstandard", "zstd" -> ZSTD;
      case "lzo" -> LZO;
      case "lzop" -> LZOP;
      default -> throw ErrorCode.UNSUPPORTED.raise("the compression codec " + name);
    };
  }

  public String extension() {
    return extension;
  }

  public String className() {
    return className;
  }

  public InputStream decompress(InputStream source) throws IOException {
    return new CheckedStream(
        this, Streams.reader(this, new BufferedInputStream(source, BUFFER_BYTES)));
  }

  public OutputStream compress(OutputStream target) throws IOException {
    return Streams.writer(this, target);
  }

  /** One whole stream in memory. */
  public byte[] decompress(byte[] bytes) throws IOException {
    try (InputStream in =
        new CheckedStream(this, Streams.reader(this, new ByteArrayInputStream(bytes)))) {
      return in.readAllBytes();
    }
  }

  public byte[] compress(byte[] bytes, int length) throws IOException {
    ByteArrayOutputStream compressed = new ByteArrayOutputStream();
    try (OutputStream out = compress(compressed)) {
      out.write(bytes, 0, length);
    }
    return compressed.toByteArray();
  }

  /** Apart, so that looking at a file's name loads no library. */
  private static final class Streams {
    private Streams() {}

    static InputStream reader(StreamCodec codec, InputStream in) throws IOException {
      return switch (codec) {
        case DEFLATE -> new ZlibStreams(in);
        case GZIP ->
            GzipCompressorInputStream.builder()
                .setInputStream(in)
                .setDecompressConcatenated(true)
                .get();
        case BZIP2 -> new BZip2CompressorInputStream(in, true);
        case SNAPPY -> new SnappyHadoopStreams().createInputStream(in);
        case LZ4 -> new Lz4HadoopStreams().createInputStream(in);
        case ZSTD -> new ZstdHadoopStreams().createInputStream(in);
        case LZO -> new LzoHadoopStreams().createInputStream(in);
        case LZOP -> new LzopHadoopStreams().createInputStream(in);
      };
    }

    static OutputStream writer(StreamCodec codec, OutputStream out) throws IOException {
      return switch (codec) {
        case DEFLATE -> new DeflaterOutputStream(out);
        case GZIP -> new GZIPOutputStream(out, BUFFER_BYTES);
        case BZIP2 -> new BZip2CompressorOutputStream(out);
        case SNAPPY -> new SnappyHadoopStreams().createOutputStream(out);
        case LZ4 -> new Lz4HadoopStreams().createOutputStream(out);
        case ZSTD -> new ZstdHadoopStreams().createOutputStream(out);
        case LZO -> new LzoHadoopStreams().createOutputStream(out);
        case LZOP -> new LzopHadoopStreams().createOutputStream(out);
      };
    }
  }
}
