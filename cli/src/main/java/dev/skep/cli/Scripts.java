package dev.skep.cli;

import dev.skep.session.Session;
import dev.skep.session.SessionSettings;
import dev.skep.session.resume.ResumeSettings;
import dev.skep.session.resume.ScriptIdentity;
import dev.skep.session.script.ScriptFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * The scripts that the flags name, each read once.
 *
 * @param preamble what runs first, silently
 * @param main empty if the statements come from standard input
 * @param place where the main script is kept; empty if it has no place that outlasts the run
 */
record Scripts(List<ScriptFile> preamble, Optional<ScriptFile> main, Optional<String> place) {

  static Scripts read(Flags flags, Startup startup, Session session) {
    List<ScriptFile> preamble = new ArrayList<>();
    if (!startup.database().isEmpty()) {
      preamble.add(
          ScriptFile.of("--database", "USE `" + startup.database().replace("`", "``") + "`"));
    }
    startup.initScripts().forEach(path -> preamble.add(session.load(path)));
    Optional<ScriptFile> main =
        flags.has("e")
            ? Optional.of(ScriptFile.of("-e", String.join("\n;", flags.values("e"))))
            : flags.value("f").map(session::load);
    return new Scripts(preamble, main, flags.value("f").flatMap(session::placeOf));
  }

  /** Empty for standard input, which is not known until it has run. */
  Optional<ScriptIdentity> identity(Startup startup, Session session) {
    String chosen = startup.settings().get(ResumeSettings.NAME);
    return main.map(
        script -> {
          List<ScriptFile> all = new ArrayList<>(preamble);
          all.add(script);
          List<String> parts =
              List.of(
                  chosen.isEmpty() ? place.orElseGet(script::contents) : chosen,
                  startup.database(),
                  Objects.requireNonNullElse(
                      startup.settings().get(SessionSettings.SHADOW_KEY), ""));
          String name = script.origin().equals("-e") ? "this script" : script.origin();
          return ScriptIdentity.of(
              chosen.isEmpty() ? name : chosen,
              parts,
              startup.variables(),
              session.outsideVariables(all, startup.variables().values()));
        });
  }
}
