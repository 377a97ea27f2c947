package dev.skep.session.script;

import dev.skep.exec.error.Position;
import dev.skep.exec.error.SourceText;
import dev.skep.exec.error.Warning;
import java.util.List;

/**
 * One statement, without its semicolon and without the comments before it.
 *
 * @param source the text as the user wrote it
 * @param code the same text with spaces in place of line comments, so that offsets agree
 * @param warnings about the way in which it was cut from its script
 */
public record ScriptStatement(SourceText source, String code, List<Warning> warnings) {
  /** The statement's first line. */
  public Position position() {
    return source.at(0, code.length());
  }

  /** The same place, with other text for messages and reports to quote. */
  public Position positionShowing(String text) {
    return new SourceText(source.origin(), text, source.firstLine(), source.firstColumn())
        .at(0, text.length());
  }
}
