package dev.skep.session.script;

import static dev.skep.session.script.ScriptCharacters.BYTE_ORDER_MARK;
import static dev.skep.session.script.ScriptCharacters.END;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.SourceText;
import dev.skep.exec.error.Warning;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a script at the semicolons that lie outside quotes and comments. It never reads a stream
 * past the end of the statement that it returns, so one on standard input runs as soon as it
 * arrives.
 */
public final class ScriptReader {
  /** The longest statement, before and after its variables are filled in. */
  public static final int MAX_LENGTH = 16 << 20;

  private static final int LONGEST_COMMAND_NAME = 7;
  private static final Pattern COMMAND =
      Pattern.compile("(?i)(set|reset|dfs|add|list|delete|source)\\s");
  private static final Pattern DELETE_FROM = Pattern.compile("(?i)delete\\s+(from\\s|$)");

  /** Commands hold paths such as {@code /data/*} and shell flags such as {@code --all}. */
  private enum Syntax {
    SQL,
    COMMAND,
    SHELL
  }

  private final String origin;
  private final ScriptCharacters input;
  private final StringBuilder text = new StringBuilder();
  private final StringBuilder code = new StringBuilder();
  private final List<Warning> warnings = new ArrayList<>();
  private final boolean inMemory;

  /** The statements that were peeked at, which a fault may follow. */
  private final List<ScriptStatement> peeked = new ArrayList<>();

  private @Nullable SkepException peekedFault;
  private Syntax syntax = Syntax.SQL;
  private int firstLine;
  private int firstColumn;

  private ScriptReader(String origin, Reader input, boolean inMemory) {
    this.inMemory = inMemory;
    this.origin = origin;
    this.input = new ScriptCharacters(input);
  }

  public static ScriptReader of(String origin, String script) {
    return new ScriptReader(origin, new StringReader(script), true);
  }

  /** Reads UTF-8, or UTF-16 after its byte order mark. The caller closes the stream. */
  public static ScriptReader of(String origin, InputStream bytes) throws IOException {
    InputStream buffered = new BufferedInputStream(bytes);
    buffered.mark(1);
    int first = buffered.read();
    buffered.reset();
    Charset charset =
        first == 0xFE || first == 0xFF ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8;
    return new ScriptReader(
        origin, new InputStreamReader(buffered, charset), bytes instanceof ByteArrayInputStream);
  }

  /** Whether the text leaves no statement, quote or comment open. */
  public static boolean isComplete(String script) {
    ScriptReader reader = of("", script + "\n");
    try {
      while (reader.next() != null) {
        if (reader.input.hasEnded()) {
          return false;
        }
      }
      return true;
    } catch (SkepException e) {
      return e.code() != ErrorCode.SYNTAX;
    }
  }

  /** The next statement, or null after the last. After an error it goes on behind the fault. */
  public @Nullable ScriptStatement next() {
    SkepException fault = peekedFault;
    if (!peeked.isEmpty()) {
      return peeked.remove(0);
    } else if (fault != null) {
      peekedFault = null;
      throw fault;
    }
    return cut();
  }

  /**
   * What {@link #next} will give after so many others. Null past the end or a fault, and for a
   * stream, whose writer may be waiting for an answer.
   */
  public @Nullable ScriptStatement peek(int others) {
    try {
      while (inMemory && !input.hasEnded() && peekedFault == null && peeked.size() <= others) {
        Optional.ofNullable(cut()).ifPresent(peeked::add);
      }
    } catch (SkepException e) {
      peekedFault = e;
    }
    return others < peeked.size() ? peeked.get(others) : null;
  }

  private @Nullable ScriptStatement cut() {
    try {
      while (!input.hasEnded()) {
        readStatement();
        int length = code.toString().stripTrailing().length();
        if (code.length() > MAX_LENGTH) {
          throw ErrorCode.LIMIT_EXCEEDED.at(
              source().at(0, 1), "the statement's length", MAX_LENGTH + " characters");
        }
        if (length > 0) {
          text.setLength(length);
          return new ScriptStatement(source(), code.substring(0, length), List.copyOf(warnings));
        }
      }
      return null;
    } catch (IOException e) {
      input.end();
      throw ErrorCode.UNREADABLE_FILE.raise(origin, e.getMessage()).causedBy(e);
    }
  }

  private void readStatement() throws IOException {
    clear();
    while (true) {
      if (text.isEmpty()) {
        firstLine = input.line();
        firstColumn = input.column();
      }
      boolean startsLine = input.lineIsBlank();
      int c = input.read();
      if (c == END || c == ';') {
        return;
      } else if (c == '#' && startsLine) {
        skipLineComment("#");
      } else if (c == '-' && syntax != Syntax.SHELL && input.accept('-')) {
        if (!isCommand()) {
          skipLineComment("--");
        } else if (!skipCommandComment()) {
          return;
        }
      } else if (c == '/' && syntax == Syntax.SQL && input.accept('*')) {
        readBlockComment();
      } else if (c == '\'' || c == '"' || c == '`') {
        if (!readQuoted(c)) {
          return;
        }
      } else if (c == '\\' && input.accept(';')) {
        append('\\');
        append(';');
      } else if (!text.isEmpty() || !(Character.isWhitespace(c) || c == BYTE_ORDER_MARK)) {
        append(c);
        recognizeCommand();
      }
    }
  }

  private void recognizeCommand() {
    if (code.length() == 1 && code.charAt(0) == '!') {
      syntax = Syntax.SHELL;
    } else if (code.length() <= LONGEST_COMMAND_NAME && COMMAND.matcher(code).matches()) {
      syntax = Syntax.COMMAND;
    }
  }

  private void skipLineComment(String opening) throws IOException {
    boolean leading = text.isEmpty();
    opening.chars().forEach(c -> append(c, ' '));
    int c;
    while ((c = input.read()) != END && c != '\n') {
      append(c, ' ');
    }
    append('\n');
    if (leading) {
      clear();
    }
  }

  private boolean isCommand() {
    return syntax == Syntax.COMMAND && !DELETE_FROM.matcher(code).lookingAt();
  }

  /**
   * Returns false if a semicolon in the comment ended the command. It does so in Hive, and {@code
   * set a=1 -- why;} would otherwise take the next statement into its value.
   */
  private boolean skipCommandComment() throws IOException {
    StringBuilder comment = new StringBuilder("--");
    append('-', ' ');
    append('-', ' ');
    for (int c = input.read(); c != END && c != '\n'; c = input.read()) {
      if (c == ';' && comment.charAt(comment.length() - 1) != '\\') {
        warnings.add(
            new Warning(
                "a SET or other command has \"--\" before its semicolon, and lost the text"
                    + " between them as a comment",
                1,
                comment + ";"));
        return false;
      }
      if (comment.length() < MAX_LENGTH) {
        comment.append((char) c);
      }
      append(c, ' ');
    }
    append('\n');
    return true;
  }

  /** Inside a statement the comment is kept for the parser, because it may be a hint. */
  private void readBlockComment() throws IOException {
    int start = text.length();
    append('/');
    append('*');
    int c;
    while ((c = input.read()) != END) {
      append(c);
      if (c == '*' && input.accept('/')) {
        append('/');
        if (start == 0) {
          clear();
        }
        return;
      }
    }
    throw ErrorCode.SYNTAX.at(source().at(start, 2), "this comment is never closed");
  }

  /**
   * Returns false if the statement ended inside the quotes. A command's quote need not be paired,
   * as in {@code set note=it's;}, so there a semicolon at the end of a line ends it.
   */
  private boolean readQuoted(int quote) throws IOException {
    append(quote);
    int c;
    while ((c = input.read()) != END) {
      if (c == ';' && syntax != Syntax.SQL && input.accept('\n')) {
        return false;
      }
      append(c);
      if (c == quote) {
        return true;
      }
      if (c == '\\' && quote != '`' && (c = input.read()) != END) {
        append(c);
      }
    }
    return false;
  }

  private void append(int c) {
    append(c, c);
  }

  private void append(int written, int parsed) {
    if (text.length() <= MAX_LENGTH) {
      text.append((char) written);
      code.append((char) parsed);
    }
  }

  private void clear() {
    text.setLength(0);
    code.setLength(0);
    warnings.clear();
    syntax = Syntax.SQL;
  }

  private SourceText source() {
    return new SourceText(origin, text.toString(), firstLine, firstColumn);
  }
}
