package dev.skep.session.script;

import dev.skep.exec.error.Position;
import dev.skep.exec.error.SourceText;

/**
 * One statement, without its semicolon and without the comments before it.
 *
 * @param source the text as the user wrote it
 * @param code the same text with spaces in place of line comments, so that offsets agree
 */
public record ScriptStatement(SourceText source, String code) {
  /** The statement's first line. */
  public Position position() {
    return source.at(0, code.length());
  }
}
