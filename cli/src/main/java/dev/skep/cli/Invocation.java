package dev.skep.cli;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.storage.FileErrors;
import dev.skep.session.ConnectionUrl;
import dev.skep.session.Engine;
import dev.skep.session.HiveDefaults;
import dev.skep.session.Identity;
import dev.skep.session.Release;
import dev.skep.session.Session;
import dev.skep.session.report.HtmlReport;
import dev.skep.session.script.ScriptReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.cli.ParseException;
import org.jspecify.annotations.Nullable;

/** One run of the command, from its arguments to its exit code. */
final class Invocation {
  private static final int CANNOT_START = 1;
  private static final int BAD_FLAGS = 2;
  private static final int MISSING_SCRIPT = 3;

  /** What a shell reports of a program that SIGPIPE ended. */
  private static final int OUTPUT_CLOSED = 141;

  /** How long a signal waits for the last message, the report and the temporary tables' removal. */
  private static final long FINISH_PATIENCE_MILLIS = 1500;

  private final Engine engine;
  private final Streams streams;
  private final Map<String, String> environment;
  private volatile @Nullable Session open;
  private volatile Runnable finish = () -> {};
  private volatile boolean terminated;

  Invocation(Engine engine, Streams streams, Map<String, String> environment) {
    this.engine = engine;
    this.streams = streams;
    this.environment = environment;
  }

  int run(String... arguments) {
    try {
      Flags flags = new Flags(arguments);
      if (flags.has("help") || flags.has("version")) {
        streams.print(
            flags.has("help")
                ? Flags.help()
                : "Skep " + Release.VERSION + ", compatible with Hive 4.0.1\n");
        return 0;
      }
      if (flags.has("service") || flags.has("add-user")) {
        ServiceRun.run(engine, flags, environment, streams);
        return 0;
      }
      CompareCommand.check(flags);
      return run(flags, Startup.of(flags, environment));
    } catch (ParseException e) {
      streams.err().print(e.getMessage() + "\n\n" + Flags.help());
      return BAD_FLAGS;
    } catch (SkepException e) {
      return fail(e, CANNOT_START);
    } catch (IOException e) {
      return fail(FileErrors.unreadable("standard input", e), CANNOT_START);
    }
  }

  /**
   * Cancels the run from another thread, because the process is about to end. It waits for a commit
   * and for the statement's files to be removed, but only briefly for anything that may be stuck.
   */
  void terminate() {
    terminated = true;
    Session session = open;
    if (session != null) {
      try {
        session.end();
        Thread finishing = new Thread(finish, "skep-finish");
        finishing.setDaemon(true);
        finishing.start();
        finishing.join(FINISH_PATIENCE_MILLIS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private int run(Flags flags, Startup startup) throws IOException {
    Console.Style style = style(flags, Log.start(startup.settings()));
    Optional<Path> reportFile = flags.value("report").map(Path::of);
    HtmlReport report = new HtmlReport(flags.value("f").orElse("Statements"));
    // An empty page first, so that a wrong path shows before hours of work and not after.
    reportFile.ifPresent(report::write);
    CheckCounts counts = new CheckCounts();
    Console console =
        new Console(streams, style, reportFile.isPresent() ? counts.andThen(report) : counts);
    for (String key : flags.pairs("hiveconf").keySet()) {
      HiveDefaults.hint(key)
          .ifPresent(hint -> streams.err().println("WARNING: --hiveconf " + hint));
    }
    Identity identity = Identity.ofProcess(startup.settings());
    Session session =
        flags.has("check")
            ? engine.openCheckingSession(identity, startup.settings())
            : engine.openSession(identity, startup.settings());
    AtomicBoolean stopped = new AtomicBoolean();
    finish =
        () -> {
          synchronized (stopped) {
            if (!stopped.getAndSet(true)) {
              session.close();
              reportFile.ifPresent(report::write);
            }
          }
        };
    open = session;
    try {
      if (terminated) {
        return CANNOT_START;
      }
      startup.variables().forEach((name, value) -> session.set("hivevar:" + name, value));
      int status = runScripts(flags, startup, session, console);
      if (flags.has("check") && status != MISSING_SCRIPT) {
        counts.tell(console, streams);
      }
      return status;
    } finally {
      finish.run();
      open = null;
    }
  }

  private int runScripts(Flags flags, Startup startup, Session session, Console console)
      throws IOException {
    if (flags.value("u").orElse("").contains(ConnectionUrl.HIVE)) {
      console.note("Skep runs the script itself; no HiveServer2 is contacted.");
    }
    List<ScriptReader> preamble = new ArrayList<>();
    if (!startup.database().isEmpty()) {
      preamble.add(
          ScriptReader.of("--database", "USE `" + startup.database().replace("`", "``") + "`"));
    }
    Optional<ScriptReader> script;
    try {
      startup.initScripts().forEach(path -> preamble.add(session.read(path)));
      script =
          flags.has("e")
              ? Optional.of(ScriptReader.of("-e", String.join("\n;", flags.values("e"))))
              : flags.value("f").map(session::read);
    } catch (SkepException e) {
      return fail(e, MISSING_SCRIPT);
    }
    for (ScriptReader each : preamble) {
      int status = exitCode(session.run(each, console.silenced(), false));
      if (status != 0) {
        return status;
      }
    }
    if (CompareCommand.isWanted(flags)) {
      try {
        return CompareCommand.run(flags, session, console, streams);
      } catch (SkepException e) {
        return fail(e, e.code().exitCode());
      }
    } else if (script.isPresent()) {
      return exitCode(session.run(script.get(), console, false));
    } else if (streams.interactive()) {
      InteractiveShell.run(session, console);
      return 0;
    }
    return exitCode(session.run(ScriptReader.of("stdin", streams.in()), console, true));
  }

  private Console.Style style(Flags flags, Optional<Path> log) {
    boolean atPrompt = streams.interactive() && !flags.has("e") && !flags.has("f");
    PrintOptions options = flags.printOptions();
    return new Console.Style(
        options
            .format()
            .orElse(atPrompt || flags.has("u") ? ResultFormat.TABLE : ResultFormat.HIVE),
        options,
        flags.toggled("silent").orElse(false),
        flags.toggled("verbose").orElse(false),
        !flags.has("check") && flags.toggled("showElapsedTime").orElse(true),
        log);
  }

  private int fail(SkepException failure, int exitCode) {
    if (failure.code() == ErrorCode.OUTPUT_CLOSED) {
      return OUTPUT_CLOSED;
    }
    streams.err().println("FAILED: " + failure.describe());
    return exitCode;
  }

  private static int exitCode(Optional<SkepException> failure) {
    return failure
        .map(SkepException::code)
        .map(code -> code == ErrorCode.OUTPUT_CLOSED ? OUTPUT_CLOSED : code.exitCode())
        .orElse(0);
  }
}
