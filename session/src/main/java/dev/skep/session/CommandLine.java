package dev.skep.session;

import dev.skep.exec.setting.Secrets;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A statement that the session carries out itself, without the parser.
 *
 * @param argument all that follows the command's name
 */
record CommandLine(Kind kind, String argument) {
  private static final Pattern START =
      Pattern.compile(
          "(?i)\\s*(?:!|(set(?!\\s+(?:role|autocommit|time\\s+zone)\\s+[^=\\s])"
              + "|reset|add|list|delete(?!\\s+from\\s)|dfs|source|quit|exit)(?:\\s|$))");
  private static final Pattern WORD = Pattern.compile("(?:'[^']*'|\"[^\"]*\"|\\S)+");
  private static final Pattern QUOTED = Pattern.compile("(['\"])(.*?)\\1");

  /** Any other command of Hadoop's shell, a future one too, is taken to write. */
  private static final Set<String> READING_COMMANDS =
      Set.of(
          "-cat",
          "-checksum",
          "-count",
          "-df",
          "-du",
          "-dus",
          "-find",
          "-getfacl",
          "-getfattr",
          "-head",
          "-help",
          "-ls",
          "-lsr",
          "-stat",
          "-tail",
          "-test",
          "-text",
          "-usage");

  enum Kind {
    SET,
    RESET,
    ADD,
    LIST,
    DELETE,
    DFS,
    SOURCE,
    QUIT,
    EXIT,
    SHELL
  }

  /** Empty for SQL. */
  static Optional<CommandLine> parse(String statement) {
    Matcher start = START.matcher(statement);
    if (!start.lookingAt()) {
      return Optional.empty();
    }
    String name = start.group(1);
    Kind kind = name == null ? Kind.SHELL : Kind.valueOf(name.toUpperCase(Locale.ROOT));
    return Optional.of(
        new CommandLine(kind, statement.substring(start.end()).strip().replace("\\;", ";")));
  }

  /** The command as it may be printed or logged, if it gives a secret setting its value. */
  Optional<String> masked(Secrets secrets) {
    int equals = argument.indexOf('=');
    String name = equals < 0 ? "" : argument.substring(0, equals).strip();
    return kind == Kind.SET && secrets.isSecret(Variables.settingKey(name))
        ? Optional.of("SET " + name + "=***")
        : Optional.empty();
  }

  boolean onlyReadsFiles() {
    return kind == Kind.DFS && words().stream().limit(1).allMatch(READING_COMMANDS::contains);
  }

  /** The argument cut at spaces outside quotes, without the quotes. */
  List<String> words() {
    return WORD.matcher(argument)
        .results()
        .map(word -> QUOTED.matcher(word.group()).replaceAll("$2"))
        .toList();
  }
}
