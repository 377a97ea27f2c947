package dev.skep.exec.format.codec;

import dev.skep.exec.setting.Setting;
import dev.skep.exec.setting.Settings;
import org.jspecify.annotations.Nullable;

/** Whether and how text, SequenceFile, RCFile and Avro outputs are compressed. */
public final class CompressionSettings {
  public static final Setting<Boolean> COMPRESS_OUTPUT =
      Setting.flag(
          "hive.exec.compress.output",
          false,
          "Compresses the text, SequenceFile, RCFile and Avro files that statements write.");

  public static final Setting<String> CODEC =
      Setting.text(
              "mapreduce.output.fileoutputformat.compress.codec",
              StreamCodec.DEFLATE.className(),
              "The codec of compressed text, SequenceFile and RCFile outputs.")
          .alsoNamed("mapred.output.compression.codec");

  public static final Setting<String> SEQUENCE_FILE_TYPE =
      Setting.text(
              "mapreduce.output.fileoutputformat.compress.type",
              "BLOCK",
              "What a compressed SequenceFile compresses at a time: BLOCK, RECORD or NONE.")
          .alsoNamed("mapred.output.compression.type");

  public static final Setting<String> AVRO_CODEC =
      Setting.text(
          "avro.output.codec",
          "deflate",
          "The codec of compressed Avro outputs: deflate, snappy, bzip2 or zstandard.");

  private CompressionSettings() {}

  /** Null when outputs are not compressed. */
  public static @Nullable StreamCodec outputCodec(Settings settings) {
    return settings.get(COMPRESS_OUTPUT) ? StreamCodec.named(settings.get(CODEC)) : null;
  }
}
