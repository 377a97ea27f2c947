package dev.skep.session;

import dev.skep.exec.error.Position;
import dev.skep.exec.error.SourceText;
import dev.skep.exec.error.Warning;
import dev.skep.exec.setting.Secrets;
import dev.skep.exec.setting.Settings;
import dev.skep.session.script.Expansion;
import dev.skep.session.script.ScriptStatement;
import java.util.ArrayList;
import java.util.List;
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

  /** What is suspect about the text itself. */
  List<Warning> warnings() {
    List<Warning> warnings = new ArrayList<>();
    int undecoded = written.code().indexOf('\uFFFD');
    if (undecoded >= 0) {
      String place = written.source().at(undecoded, 1).toString();
      warnings.add(new Warning("the script is not UTF-8, so characters were lost", 1, place));
    }
    warnings.addAll(written.warnings());
    if (command == null && settings.get(SessionSettings.SUBSTITUTE)) {
      // Hive leaves them as written, and so a forgotten parameter names a partition '${day}'.
      for (String name : Expansion.variablesIn(text().text())) {
        warnings.add(new Warning("an undefined variable stayed as written", 1, name));
      }
    }
    return warnings;
  }

  boolean is(CommandLine.Kind kind) {
    return command != null && command.kind() == kind;
  }
}
