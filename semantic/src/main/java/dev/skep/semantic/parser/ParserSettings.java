package dev.skep.semantic.parser;

import dev.skep.exec.setting.Setting;

/** Settings that change how text is read. */
public final class ParserSettings {
  public static final Setting<String> QUOTED_IDENTIFIERS =
      Setting.text(
          "hive.support.quoted.identifiers",
          "column",
          "With none, a name in backticks in SELECT is a regular expression; with standard, double quotes enclose names.");

  private ParserSettings() {}
}
