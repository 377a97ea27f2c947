package dev.skep.session;

import dev.skep.exec.setting.Setting;
import dev.skep.tables.shadow.ShadowSettings;
import java.util.List;

/** Settings of the session and of the command line. */
public final class SessionSettings {
  public static final Setting<Boolean> IGNORE_ERRORS =
      Setting.flag("hive.cli.errors.ignore", false, "Goes on with a script after an error.");

  public static final Setting<Boolean> PRINT_HEADER =
      Setting.flag("hive.cli.print.header", false, "Prints the column names above the rows.");

  public static final Setting<Boolean> ESCAPE_LINE_BREAKS =
      Setting.flag(
          "hive.cli.print.escape.crlf", false, "Prints line breaks in values as `\\r` and `\\n`.");

  public static final Setting<Boolean> SUBSTITUTE =
      Setting.flag("hive.variable.substitute", true, "Fills in `${...}` variables.");

  public static final Setting<Long> SUBSTITUTION_DEPTH =
      Setting.number(
          "hive.variable.substitute.depth", 40, "How deep variables may lie within variables.");

  public static final Setting<List<String>> RESTRICTED =
      Setting.list(
          "hive.conf.restricted.list",
          "Keys, or beginnings of keys, that SET and RESET may not change.");

  public static final Setting<String> AUXILIARY_JARS =
      Setting.text(
          "hive.aux.jars.path",
          "",
          "Jars, or folders of jars, that each session starts with, separated by commas.");

  public static final Setting<String> LOG_DIRECTORY =
      Setting.text(
          "hive.log.dir",
          "",
          "The folder of `skep.log`, read at start-up; empty for `~/.skep/logs`.");

  public static final Setting<String> LOGGER =
      Setting.text(
          "hive.root.logger",
          "WARN",
          "The log's level, read at start-up; `INFO,console` also logs to standard error.");

  /** For the command line, which knows nothing of tables. */
  public static final String SHADOW_KEY = ShadowSettings.DATABASE.key();

  private SessionSettings() {}
}
