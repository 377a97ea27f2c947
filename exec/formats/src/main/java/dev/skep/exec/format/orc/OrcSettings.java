package dev.skep.exec.format.orc;

import dev.skep.exec.setting.Setting;
import java.util.List;

/** Settings for ORC. A table property of the same name comes first. */
public final class OrcSettings {
  public static final Setting<String> COMPRESSION =
      Setting.text(
              "orc.compress",
              "ZLIB",
              "The codec of new ORC files: NONE, ZLIB, SNAPPY, ZSTD, LZ4 or LZO.")
          .alsoNamed("hive.exec.orc.default.compress");

  public static final Setting<Long> CHUNK_SIZE =
      Setting.bytes("orc.compress.size", "256k", "The most bytes that are compressed together.")
          .alsoNamed("hive.exec.orc.default.buffer.size");

  public static final Setting<Long> STRIPE_SIZE =
      Setting.bytes("orc.stripe.size", "64m", "The size at which a stripe ends.")
          .alsoNamed("hive.exec.orc.default.stripe.size");

  public static final Setting<Long> INDEX_STRIDE =
      Setting.number(
              "orc.row.index.stride",
              10_000,
              "The rows to an entry of the index, from 1,000 to 100,000.")
          .alsoNamed("hive.exec.orc.default.row.index.stride");

  public static final Setting<Double> DICTIONARY_THRESHOLD =
      new Setting<>(
          "orc.dictionary.key.threshold",
          List.of("hive.exec.orc.dictionary.key.size.threshold"),
          "0.8",
          Double::valueOf,
          "Strings with a greater share of distinct values get no dictionary.");

  public static final Setting<Boolean> BY_POSITION =
      Setting.flag(
          "orc.force.positional.evolution",
          true,
          "Matches a table's columns to an ORC file's by position and not by name.");

  public static final Setting<Boolean> WRITE_PROLEPTIC =
      Setting.flag(
          "orc.proleptic.gregorian",
          false,
          "Writes days before 1582 in the Gregorian calendar and not the Julian.");

  public static final Setting<Boolean> ASSUME_PROLEPTIC =
      Setting.flag(
          "orc.proleptic.gregorian.default",
          false,
          "Takes a file that does not name its calendar to be Gregorian throughout.");

  private OrcSettings() {}
}
