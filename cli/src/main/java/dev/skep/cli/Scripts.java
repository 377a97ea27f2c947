package dev.skep.cli;

import dev.skep.exec.setting.Settings;
import dev.skep.session.OutsideVariables;
import dev.skep.session.ScriptFiles;
import dev.skep.session.Session;
import dev.skep.session.SessionSettings;
import dev.skep.session.resume.ResumeSettings;
import dev.skep.session.resume.ScriptIdentity;
import dev.skep.session.script.ScriptFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The scripts that the flags name, each read once.
 *
 * @param preamble what runs first, silently
 * @param main empty if the statements come from standard input
 * @param place where the main script is kept; empty if it has no place that outlasts the run
 */
record Scripts(List<ScriptFile> preamble, Optional<ScriptFile> main, Optional<String> place) {

  static Scripts read(Flags flags, Startup startup, Session session) {
    Settings settings = session.settings();
    List<ScriptFile> preamble = new ArrayList<>();
    if (!startup.database().isEmpty()) {
      preamble.add(
          ScriptFile.of("--database", "USE `" + startup.database().replace("`", "``") + "`"));
    }
    startup.initScripts().forEach(path -> preamble.add(ScriptFiles.load(path, settings)));
    Optional<ScriptFile> main =
        flags.has("e")
            ? Optional.of(ScriptFile.of("-e", String.join("\n;", flags.values("e"))))
            : flags.value("f").map(path -> ScriptFiles.load(path, settings));
    return new Scripts(
        preamble, main, flags.value("f").flatMap(path -> ScriptFiles.placeOf(path, settings)));
  }

  List<ScriptFile> all() {
    return Stream.concat(preamble.stream(), main.stream()).toList();
  }

  /** Empty for standard input, which is not known until it has run. */
  Optional<ScriptIdentity> identity(Startup startup, Session session) {
    String chosen = startup.settings().get(ResumeSettings.NAME);
    return main.map(
        script -> {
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
              OutsideVariables.of(session, all(), startup.variables().values()));
        });
  }
}
