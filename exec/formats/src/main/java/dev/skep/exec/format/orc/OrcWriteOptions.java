package dev.skep.exec.format.orc;

import dev.skep.exec.error.Warnings;
import dev.skep.exec.format.ByteBuilder;
import dev.skep.exec.setting.Settings;
import org.apache.orc.OrcProto.Stream;

/**
 * How a new file is to be written.
 *
 * @param plain the buffer in which its streams encode, one at a time
 * @param mostDistinct the share of distinct strings above which there is no dictionary
 */
record OrcWriteOptions(
    Compression compression,
    ByteBuilder plain,
    boolean proleptic,
    double mostDistinct,
    Warnings warnings) {

  static OrcWriteOptions of(Settings settings, Warnings warnings) {
    return new OrcWriteOptions(
        Compression.forWriting(settings),
        new ByteBuilder(),
        settings.get(OrcSettings.WRITE_PROLEPTIC),
        settings.get(OrcSettings.DICTIONARY_THRESHOLD),
        warnings);
  }

  StreamOutput newStream(Stream.Kind kind) {
    return new StreamOutput(kind, compression, plain);
  }
}
