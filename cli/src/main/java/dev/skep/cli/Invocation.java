package dev.skep.cli;

import static dev.skep.cli.ExitCodes.BAD_FLAGS;
import static dev.skep.cli.ExitCodes.CANNOT_START;
import static dev.skep.cli.ExitCodes.MISSING_SCRIPT;
import static dev.skep.cli.ExitCodes.OUTPUT_CLOSED;

import dev.skep.exec.error.SkepException;
import dev.skep.exec.storage.FileErrors;
import dev.skep.session.ConnectionUrl;
import dev.skep.session.Engine;
import dev.skep.session.HiveDefaults;
import dev.skep.session.Identity;
import dev.skep.session.Outcome;
import dev.skep.session.Release;
import dev.skep.session.Session;
import dev.skep.session.SessionSettings;
import dev.skep.session.backfill.BackfillRange;
import dev.skep.session.report.HtmlReport;
import dev.skep.session.resume.ScriptProgress;
import dev.skep.session.script.ScriptReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.cli.ParseException;
import org.jspecify.annotations.Nullable;

/** One run of the command, from its arguments to its exit code. */
final class Invocation {
  /** How long a signal waits for the last message, the report and the temporary tables' removal. */
  private static final long FINISH_PATIENCE_MILLIS = 1500;

  private final Engine engine;
  private final Streams streams;
  private final Map<String, String> environment;
  private final Runnable windDown;
  private final OpenSessions sessions = new OpenSessions();
  private volatile @Nullable Runnable finish;
  private @Nullable ScriptProgress progress;

  /** Lets the next run start from the beginning. */
  private Runnable forget = () -> {};

  Invocation(Engine engine, Streams streams, Map<String, String> environment) {
    this(engine, streams, environment, () -> {});
  }

  /**
   * @param windDown what a process that has succeeded would otherwise wait for as it exits, such as
   *     the end of its Tez sessions
   */
  Invocation(Engine engine, Streams streams, Map<String, String> environment, Runnable windDown) {
    this.windDown = windDown;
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
      return run(flags, BackfillCommand.range(flags), Startup.of(flags, environment));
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
    try {
      sessions.terminate();
      Runnable left = finish;
      if (left != null) {
        Thread finishing = new Thread(left, "skep-finish");
        finishing.setDaemon(true);
        finishing.start();
        finishing.join(FINISH_PATIENCE_MILLIS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private int run(Flags flags, Optional<BackfillRange> range, Startup startup) throws IOException {
    Console.Style style = style(flags, Log.start(startup.settings()));
    Optional<Path> reportFile = flags.value("report").map(Path::of);
    HtmlReport report = new HtmlReport(flags.value("f").orElse("Statements"));
    // An empty page first, so that a wrong path shows before hours of work and not after.
    reportFile.ifPresent(report::write);
    CheckCounts counts = new CheckCounts();
    Function<String, Consumer<Outcome>> reports =
        value -> reportFile.isPresent() ? counts.andThen(report.forValue(value)) : counts;
    Console console = new Console(streams, style, reports.apply(""));
    for (String key : flags.pairs("hiveconf").keySet()) {
      HiveDefaults.hint(key)
          .ifPresent(hint -> streams.err().println("WARNING: --hiveconf " + hint));
    }
    AtomicBoolean stopped = new AtomicBoolean();
    Runnable closing =
        () -> {
          synchronized (stopped) {
            if (!stopped.getAndSet(true)) {
              sessions.closeAll();
              reportFile.ifPresent(report::write);
            }
          }
        };
    finish = closing;
    try {
      int status;
      try {
        status = runScripts(flags, range, startup, console, reports);
        if (flags.has("check") && status != MISSING_SCRIPT) {
          counts.tell(console, streams);
        }
      } finally {
        closing.run();
        finish = null;
      }
      if (status == 0) {
        windDown.run();
      }
      // Last, for a process that dies after this is taken to have failed, and yet is not resumed.
      if (status == 0 && !sessions.isTerminated()) {
        forget.run();
      }
      return status;
    } finally {
      if (progress != null) {
        progress.close();
      }
    }
  }

  private Session openSession(Flags flags, Startup startup) {
    Identity identity = Identity.ofProcess(startup.settings());
    return flags.has("check")
        ? engine.openCheckingSession(identity, startup.settings())
        : engine.openSession(identity, startup.settings());
  }

  private int runScripts(
      Flags flags,
      Optional<BackfillRange> range,
      Startup startup,
      Console console,
      Function<String, Consumer<Outcome>> reports)
      throws IOException {
    Session session = sessions.add(openSession(flags, startup), startup);
    if (flags.value("u").orElse("").contains(ConnectionUrl.HIVE)) {
      console.note("Skep runs the script itself; no HiveServer2 is contacted.");
    }
    Scripts scripts;
    try {
      scripts = Scripts.read(flags, startup, session);
    } catch (SkepException e) {
      return fail(e, MISSING_SCRIPT);
    }
    if (range.isPresent()) {
      BackfillCommand backfill =
          new BackfillCommand(opener(flags, startup), sessions, scripts, streams, console, reports);
      forget = backfill::forget;
      return ExitCodes.of(backfill.run(range.get(), startup));
    }
    ScriptJob job = new ScriptJob(session, scripts, console, sessions::isTerminated);
    if (CompareCommand.isWanted(flags) || (scripts.main().isEmpty() && streams.interactive())) {
      Optional<SkepException> failure = job.runPreamble();
      return failure.isPresent()
          ? ExitCodes.of(failure)
          : runWithoutScript(flags, session, console);
    }
    ScriptReader script =
        scripts.main().isPresent()
            ? scripts.main().get().reader()
            : ScriptReader.of("stdin", streams.in());
    if (flags.has("check")) {
      return ExitCodes.of(job.run(script));
    }
    ScriptProgress followed = job.follow(startup);
    progress = followed;
    forget = followed::forget;
    return ExitCodes.of(job.run(script, followed));
  }

  private int runWithoutScript(Flags flags, Session session, Console console) throws IOException {
    if (!CompareCommand.isWanted(flags)) {
      InteractiveShell.run(session, console);
      return 0;
    }
    try {
      return CompareCommand.run(flags, session, console, streams);
    } catch (SkepException e) {
      return fail(e, e.code().exitCode());
    }
  }

  /** A check of the script tells what a run would touch, but not what a shadow run would. */
  private BackfillCommand.Opener opener(Flags flags, Startup startup) {
    boolean shadowed =
        !Objects.requireNonNullElse(startup.settings().get(SessionSettings.SHADOW_KEY), "")
            .isBlank();
    Function<Startup, Session> surveying =
        each -> engine.openCheckingSession(Identity.ofProcess(each.settings()), each.settings());
    return new BackfillCommand.Opener(
        each -> openSession(flags, each),
        flags.has("check") || shadowed ? Optional.empty() : Optional.of(surveying),
        flags.has("check"));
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
    if (ExitCodes.isQuiet(failure)) {
      return OUTPUT_CLOSED;
    }
    streams.err().println("FAILED: " + failure.describe());
    return exitCode;
  }
}
