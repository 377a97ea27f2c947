package dev.skep.cli;

import dev.skep.exec.error.SkepException;
import dev.skep.session.Session;
import dev.skep.session.resume.FinishedValues;
import dev.skep.session.resume.ScriptIdentity;
import dev.skep.session.resume.ScriptProgress;
import dev.skep.session.script.ScriptFile;
import dev.skep.session.script.ScriptReader;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * One session's run of the scripts, followed so that it can be resumed.
 *
 * @param terminated whether a signal has come, which ends a script without failing a statement
 */
record ScriptJob(Session session, Scripts scripts, Console console, BooleanSupplier terminated) {
  ScriptProgress follow(Startup startup) {
    return session.follow(scripts.identity(startup, session).orElse(null), null);
  }

  /**
   * @param value as NAME=VALUE. A setting would not count if the script named it out of sight.
   */
  ScriptProgress follow(Startup startup, FinishedValues backfill, String value) {
    ScriptIdentity identity = scripts.identity(startup, session).orElseThrow();
    return session.follow(
        value.startsWith("hiveconf:") ? identity.with(value) : identity, backfill);
  }

  Optional<SkepException> runPreamble() {
    for (ScriptFile each : scripts.preamble()) {
      Optional<SkepException> failure = session.run(each.reader(), console.silenced(), false);
      if (failure.isPresent()) {
        return failure;
      }
    }
    return Optional.empty();
  }

  /** Standard input goes on after an error. */
  Optional<SkepException> run(ScriptReader script) {
    return runPreamble().or(() -> session.run(script, console, scripts.main().isEmpty()));
  }

  /** Runs them, and then says which statements have committed if they failed. */
  Optional<SkepException> run(ScriptReader script, ScriptProgress progress) {
    Optional<SkepException> failure = run(script);
    if (failure.isEmpty() && !terminated.getAsBoolean()) {
      try {
        progress.succeed();
        return failure;
      } catch (SkepException e) {
        console.fail(e);
        failure = Optional.of(e);
      }
    }
    if (failure.isEmpty() || !ExitCodes.isQuiet(failure.get())) {
      progress.account().ifPresent(console::tell);
    }
    return failure;
  }
}
