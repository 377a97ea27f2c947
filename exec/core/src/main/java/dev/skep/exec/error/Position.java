package dev.skep.exec.error;

import dev.skep.exec.api.PublicApi;
import java.io.Serializable;

/** A range of characters in a statement. Line and column are worked out only when asked for. */
@PublicApi(only = {"line", "column"})
public record Position(SourceText source, int offset, int length) implements Serializable {
  private static final int EXCERPT_MARGIN = 80;

  public int line() {
    return source.firstLine()
        + (int) source.text().chars().limit(offset).filter(c -> c == '\n').count();
  }

  public int column() {
    int start = lineStart();
    return source.text().codePointCount(start, offset) + (start == 0 ? source.firstColumn() : 1);
  }

  /** The line that holds this position, cut if it is very long, with carets on the line below. */
  public String excerpt() {
    String text = source.text();
    int lineEnd = text.indexOf('\n', offset);
    int start = Math.max(lineStart(), offset - EXCERPT_MARGIN);
    int end = Math.min(lineEnd < 0 ? text.length() : lineEnd, offset + EXCERPT_MARGIN);
    String indent = text.substring(start, offset).replaceAll("[^\t]", " ");
    String carets = "^".repeat(Math.max(1, Math.min(length, end - offset)));
    return "  " + text.substring(start, end).stripTrailing() + "\n  " + indent + carets;
  }

  private int lineStart() {
    return source.text().lastIndexOf('\n', offset - 1) + 1;
  }

  @Override
  public String toString() {
    return source.origin() + ":" + line() + ":" + column();
  }
}
