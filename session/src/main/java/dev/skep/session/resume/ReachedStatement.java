package dev.skep.session.resume;

import dev.skep.exec.setting.Settings;
import dev.skep.session.script.ScriptStatement;

/**
 * The statement that a script has come to.
 *
 * @param text with its variables filled in
 * @param database the session's current one
 */
public record ReachedStatement(
    ScriptStatement written, String text, Kind kind, Settings settings, String database) {

  /** Who carries it out. */
  public enum Kind {
    /** SET, ADD, SOURCE and the like, which reach nothing beyond the session. */
    SESSION,
    /** A dfs or shell command that may change anything. */
    EXTERNAL,
    /** One that only reads, or that a shadow run leaves out. */
    HARMLESS,
    SQL
  }
}
