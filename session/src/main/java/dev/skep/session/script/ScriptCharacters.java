package dev.skep.session.script;

import java.io.IOException;
import java.io.PushbackReader;
import java.io.Reader;

/** A script's characters and their places, with each of CRLF, CR and LF as one LF. */
final class ScriptCharacters {
  static final int END = -1;
  static final char BYTE_ORDER_MARK = '\uFEFF';

  private final PushbackReader input;
  private int line = 1;
  private int column = 1;
  private boolean lineIsBlank = true;
  private boolean afterCarriageReturn;
  private boolean ended;

  ScriptCharacters(Reader input) {
    this.input = new PushbackReader(input);
  }

  int line() {
    return line;
  }

  int column() {
    return column;
  }

  /** Whether only spaces have been read since the line began. */
  boolean lineIsBlank() {
    return lineIsBlank;
  }

  boolean hasEnded() {
    return ended;
  }

  /** Reads no further. */
  void end() {
    ended = true;
  }

  /** Reads the next character if it is this one. */
  boolean accept(char wanted) throws IOException {
    int c = ended ? END : input.read();
    if (c == END) {
      return false;
    }
    input.unread(c);
    return (c == '\r' ? '\n' : c) == wanted && read() == wanted;
  }

  int read() throws IOException {
    int c = ended ? END : input.read();
    if (c == '\n' && afterCarriageReturn) {
      c = input.read();
    }
    afterCarriageReturn = c == '\r';
    if (c == END) {
      ended = true;
    } else if (c == '\r' || c == '\n') {
      line++;
      column = 1;
      lineIsBlank = true;
      return '\n';
    } else if (c != BYTE_ORDER_MARK && !Character.isLowSurrogate((char) c)) {
      column++;
      lineIsBlank &= Character.isWhitespace(c);
    }
    return c;
  }
}
