package dev.skep.cli;

import dev.skep.session.Release;
import dev.skep.session.Session;
import dev.skep.session.script.ScriptReader;
import java.io.IOException;
import org.jline.reader.EOFError;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultParser;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** The interactive shell. Ctrl-C drops what is being typed, or cancels what is running. */
final class InteractiveShell {
  private InteractiveShell() {}

  static void run(Session session, Console console) throws IOException {
    // JLine would ask the terminal about grapheme clusters, and a late answer lands in the
    // statement.
    try (Terminal terminal =
        TerminalBuilder.builder()
            .name("skep")
            .provider("exec")
            .graphemeCluster(false)
            .dumb(true)
            .build()) {
      terminal.handle(Terminal.Signal.INT, signal -> session.cancel());
      LineReader reader =
          LineReaderBuilder.builder()
              .terminal(terminal)
              .parser(new StatementParser())
              .completer(new NameCompleter(session))
              .variable(LineReader.HISTORY_FILE, Main.userFolder().resolve("history"))
              .variable(LineReader.SECONDARY_PROMPT_PATTERN, "%P > ")
              .option(LineReader.Option.CASE_INSENSITIVE, true)
              .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
              .build();
      console.note("Skep " + Release.VERSION + ". End a statement with ';'. Ctrl-D quits.");
      while (!session.hasEnded()) {
        try {
          String typed = reader.readLine("skep (" + session.currentDatabase() + ")> ");
          session.run(ScriptReader.of("input", typed), console, false);
        } catch (UserInterruptException e) {
          // The next prompt starts afresh.
        } catch (EndOfFileException e) {
          return;
        }
      }
    }
  }

  /** Asks for more lines until the statement is whole, and finds words as SQL has them. */
  private static final class StatementParser extends DefaultParser {
    StatementParser() {
      setEscapeChars(null);
      setQuoteChars(new char[0]);
    }

    @Override
    public ParsedLine parse(String line, int cursor, ParseContext context) {
      if (context == ParseContext.ACCEPT_LINE
          && !ScriptReader.isComplete(line)
          && !line.strip().matches("(?i)quit|exit")) {
        throw new EOFError(-1, -1, "the statement has no semicolon yet");
      }
      return super.parse(line, cursor, context);
    }

    @Override
    public boolean isDelimiterChar(CharSequence buffer, int position) {
      char next = buffer.charAt(position);
      return !Character.isLetterOrDigit(next) && next != '_' && next != '.';
    }
  }
}
