package dev.skep.exec.format.parquet;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.format.columnar.BadFileException;
import dev.skep.exec.format.columnar.BlockCodec;
import dev.skep.exec.setting.Settings;
import org.apache.parquet.format.CompressionCodec;

/** Parquet's names for codecs. */
final class Codecs {
  private Codecs() {}

  static BlockCodec of(CompressionCodec codec) {
    return switch (codec) {
      case UNCOMPRESSED -> BlockCodec.NONE;
      case SNAPPY -> BlockCodec.SNAPPY;
      case GZIP -> BlockCodec.GZIP;
      case ZSTD -> BlockCodec.ZSTD;
      case LZ4_RAW -> BlockCodec.LZ4;
      case LZ4 -> BlockCodec.HADOOP_LZ4;
      case LZO -> BlockCodec.HADOOP_LZO;
      case BROTLI -> throw new BadFileException("the codec BROTLI is not supported");
    };
  }

  static CompressionCodec forWriting(Settings settings) {
    String name = settings.get(ParquetSettings.COMPRESSION).strip();
    for (CompressionCodec codec : CompressionCodec.values()) {
      if (codec.name().equalsIgnoreCase(name) && codec != CompressionCodec.BROTLI) {
        return codec;
      }
    }
    throw ErrorCode.INVALID_SETTING.raise(
        name,
        ParquetSettings.COMPRESSION.key(),
        "expected UNCOMPRESSED, SNAPPY, GZIP, ZSTD, LZ4, LZ4_RAW or LZO");
  }
}
