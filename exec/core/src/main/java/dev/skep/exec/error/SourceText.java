package dev.skep.exec.error;

import java.io.Serializable;

/**
 * The text of one statement and where it stands in its script.
 *
 * @param origin the script's name as the user gave it
 * @param firstLine the script's line, from 1, on which {@code text} begins
 * @param firstColumn the column, from 1, at which {@code text} begins
 */
public record SourceText(String origin, String text, int firstLine, int firstColumn)
    implements Serializable {
  public static SourceText of(String origin, String text) {
    return new SourceText(origin, text, 1, 1);
  }

  /** The position of {@code length} characters at an offset into the text. */
  public Position at(int offset, int length) {
    return new Position(this, Math.min(offset, text.length()), length);
  }
}
