package dev.skep.exec.format.text;

import dev.skep.exec.setting.Setting;

/** Settings for text files. */
public final class TextSettings {
  public static final Setting<Long> MAX_LINE_BYTES =
      Setting.bytes(
              "skep.text.max.line.bytes",
              "64m",
              "The longest line that a text file may have, up to 1g; a longer one is an error.")
          .alsoNamed("mapreduce.input.linerecordreader.line.maxlength");

  public static final Setting<String> RECORD_DELIMITER =
      Setting.text(
          "textinputformat.record.delimiter",
          "",
          "What ends a line of a text file that is read; empty for LF, CRLF or CR.");

  public static final Setting<Boolean> EXTENDED_BOOLEANS =
      Setting.flag(
          "hive.lazysimple.extended_boolean_literal",
          false,
          "Reads t, f, 1 and 0 in delimited text as booleans.");

  public static final Setting<String> QUOTED_LINE_BREAKS =
      Setting.text(
          "skep.csv.quoted.line.breaks",
          "auto",
          "Whether quoted CSV fields may span lines: true never splits a file, false reads line by line as Hive does, and auto looks at each file's start.");

  private TextSettings() {}
}
