package dev.skep.session;

import dev.skep.exec.error.Position;
import dev.skep.exec.error.SourceText;
import dev.skep.exec.setting.Secrets;
import dev.skep.exec.setting.Settings;
import dev.skep.session.script.Expansion;
import dev.skep.session.script.ScriptStatement;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A statement of a script with its variables filled in.
 *
 * @param settings the session's, as the statement finds them
 * @param command null for SQL
 * @param shown the text as it may be printed or logged
 */
record ExpandedStatement(
    ScriptStatement written,
    Expansion expansion,
    Settings settings,
    @Nullable CommandLine command,
    String shown,
    Position position) {

  static ExpandedStatement of(ScriptStatement written, Variables variables, Settings settings) {
    Expansion expansion =
        new Expansion(
            written,
            settings.get(SessionSettings.SUBSTITUTE) ? variables::substitute : name -> null,
            settings.get(SessionSettings.SUBSTITUTION_DEPTH));
    String text = expansion.source().text();
    Optional<CommandLine> command = CommandLine.parse(text);
    Optional<String> masked = command.flatMap(line -> line.masked(Secrets.of(settings)));
    return new ExpandedStatement(
        written,
        expansion,
        settings,
        command.orElse(null),
        masked.orElse(text),
        masked.map(written::positionShowing).orElse(written.position()));
  }

  SourceText text() {
    return expansion.source();
  }

  boolean is(CommandLine.Kind kind) {
    return command != null && command.kind() == kind;
  }
}
