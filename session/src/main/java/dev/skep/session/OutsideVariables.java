package dev.skep.session;

import dev.skep.exec.error.SkepException;
import dev.skep.exec.setting.Secrets;
import dev.skep.exec.setting.Settings;
import dev.skep.session.resume.ScriptIdentity;
import dev.skep.session.script.Expansion;
import dev.skep.session.script.ScriptFile;
import dev.skep.session.script.ScriptReader;
import dev.skep.session.script.ScriptStatement;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/**
 * Finds the settings, environment variables and system properties that scripts use as variables. It
 * follows SOURCE where the path is known before anything has run.
 */
public final class OutsideVariables {
  private final Session session;
  private final Set<String> names = new TreeSet<>();
  private final Set<String> sourced = new HashSet<>();

  private OutsideVariables(Session session) {
    this.session = session;
  }

  /**
   * @param session which has run nothing yet
   * @param values of the variables, which may name others in turn
   */
  public static ScriptIdentity.Outside of(
      Session session, List<ScriptFile> scripts, Collection<String> values) {
    OutsideVariables outside = new OutsideVariables(session);
    scripts.forEach(outside::addFrom);
    values.forEach(outside::addFrom);
    Settings startup = session.settings();
    Variables untouched = new Variables(startup);
    return new ScriptIdentity.Outside(
        List.copyOf(outside.names),
        name -> Objects.requireNonNullElse(untouched.substitute(name), "\0"));
  }

  private void addFrom(String text) {
    for (String variable : Expansion.variablesIn(text)) {
      String name = variable.substring(2, variable.length() - 1);
      if (Variables.isPrefixed(name) && !name.startsWith(Variables.HIVEVAR)) {
        names.add(name);
      }
    }
  }

  private void addFrom(ScriptFile script) {
    ScriptReader reader = script.reader();
    while (true) {
      try {
        ScriptStatement statement = reader.next();
        if (statement == null) {
          return;
        }
        addFrom(statement);
      } catch (SkepException e) {
        // The run reports it, if it comes so far.
      }
    }
  }

  private void addFrom(ScriptStatement statement) {
    CommandLine command = CommandLine.parse(statement.code()).orElse(null);
    // A password that was put right, or a token that was renewed, does not make another run.
    if (command == null || command.masked(Secrets.of(session.settings())).isEmpty()) {
      addFrom(statement.code());
    }
    if (command != null && command.kind() == CommandLine.Kind.SOURCE) {
      CommandLine expanded = session.expand(statement).command();
      String path = expanded == null ? "" : String.join(" ", expanded.words());
      if (sourced.add(path) && ScriptFiles.placeOf(path, session.settings()).isPresent()) {
        addFrom(ScriptFiles.load(path, session.settings()));
      }
    }
  }
}
