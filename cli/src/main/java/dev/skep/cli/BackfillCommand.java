package dev.skep.cli;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.session.Outcome;
import dev.skep.session.Session;
import dev.skep.session.SessionSettings;
import dev.skep.session.backfill.BackfillRange;
import dev.skep.session.backfill.BackfillScheduler;
import dev.skep.session.backfill.ValueStatus;
import dev.skep.session.footprint.Footprint;
import dev.skep.session.resume.FinishedValues;
import dev.skep.session.resume.ResumeSettings;
import dev.skep.session.resume.ScriptProgress;
import dev.skep.session.script.ScriptFile;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.cli.ParseException;

/** {@code --for}: gives each value a session of its own, and prints its output in its turn. */
final class BackfillCommand {
  /**
   * How the values' sessions are made.
   *
   * @param surveying opens one that only finds out what a script touches; empty if values must run
   *     one by one
   * @param checks whether the sessions only check the script
   */
  record Opener(
      Function<Startup, Session> running,
      Optional<Function<Startup, Session>> surveying,
      boolean checks) {}

  private final Opener opener;
  private final OpenSessions sessions;
  private final Scripts scripts;
  private final ScriptFile script;
  private final Streams streams;
  private final Console console;
  private final Function<String, Consumer<Outcome>> reports;
  private final FinishedValues finished = new FinishedValues();
  private final Map<ValueStatus, Integer> counts = new EnumMap<>(ValueStatus.class);
  private Optional<SkepException> firstFailure = Optional.empty();

  BackfillCommand(
      Opener opener,
      OpenSessions sessions,
      Scripts scripts,
      Streams streams,
      Console console,
      Function<String, Consumer<Outcome>> reports) {
    this.opener = opener;
    this.sessions = sessions;
    this.scripts = scripts;
    this.script = scripts.main().orElseThrow();
    this.streams = streams;
    this.console = console;
    this.reports = reports;
  }

  /** Empty without the flag. */
  static Optional<BackfillRange> range(Flags flags) throws ParseException {
    Optional<BackfillRange> range;
    try {
      range = flags.value("for").map(BackfillRange::parse);
    } catch (IllegalArgumentException e) {
      throw new ParseException("--for: " + e.getMessage());
    }
    String name = range.map(BackfillRange::variable).orElse("").replaceFirst("^hivevar:", "");
    if (flags.pairs("hivevar").containsKey(name) || flags.pairs("define").containsKey(name)) {
      throw new ParseException("--for and --hivevar both define " + name);
    }
    return range;
  }

  /** Returns the failure of the first value that had one. */
  Optional<SkepException> run(BackfillRange range, Startup startup) {
    long chosen = startup.settings().get(ResumeSettings.VALUES_AT_ONCE);
    int parallelism =
        chosen > 0
            ? (int) Math.min(chosen, Integer.MAX_VALUE)
            : Runtime.getRuntime().availableProcessors();
    boolean keepGoing = opener.checks() || startup.settings().get(SessionSettings.IGNORE_ERRORS);
    Iterable<ValueRun> values =
        () ->
            range.values().stream()
                .map(
                    value ->
                        new ValueRun(
                            range.variable() + "=" + value, startup.with(range.variable(), value)))
                .iterator();
    new BackfillScheduler(parallelism, keepGoing, this::isStopped).run(values);
    if (firstFailure.filter(ExitCodes::isQuiet).isEmpty()) {
      streams.err().println(summary(range.values().size()));
    }
    return sessions.isTerminated()
        ? firstFailure.or(() -> Optional.of(ErrorCode.CANCELLED.raise()))
        : firstFailure;
  }

  /** Once all values have succeeded, lets the next backfill run them anew. */
  void forget() {
    finished.forget();
  }

  private boolean isStopped() {
    return sessions.isTerminated() || firstFailure.filter(ExitCodes::isQuiet).isPresent();
  }

  private String summary(int total) {
    List<String> parts = new ArrayList<>();
    counts.forEach(
        (status, count) ->
            parts.add(count + " " + status.name().toLowerCase(Locale.ROOT).replace('_', ' ')));
    return total + (total == 1 ? " value: " : " values: ") + String.join(", ", parts) + ".";
  }

  private final class ValueRun implements BackfillScheduler.Value {
    private final String name;
    private final Startup startup;
    private final HeldStream out = new HeldStream(streams.out());
    private final HeldStream err = new HeldStream(streams.err());
    private final List<Outcome> outcomes = new ArrayList<>();
    private Optional<SkepException> failure = Optional.empty();
    private long nanos;

    ValueRun(String name, Startup startup) {
      this.name = name;
      this.startup = startup;
    }

    @Override
    public Footprint survey() {
      if (opener.surveying().isEmpty()) {
        return Footprint.UNKNOWN;
      }
      try {
        Session session = sessions.add(opener.surveying().get().apply(startup), startup);
        try {
          return session.survey(scripts.all());
        } finally {
          sessions.close(session);
        }
      } catch (SkepException e) {
        // The run will meet it too, and report it.
        return Footprint.UNKNOWN;
      }
    }

    @Override
    public ValueStatus run() {
      long start = System.nanoTime();
      PrintStream messages = new PrintStream(err, true, StandardCharsets.UTF_8);
      Console own =
          console.redirected(new Streams(streams.in(), out, messages, false), outcomes::add);
      try {
        Session session = sessions.add(opener.running().apply(startup), startup);
        try {
          return run(new ScriptJob(session, scripts, own, sessions::isTerminated));
        } finally {
          sessions.close(session);
        }
      } catch (SkepException e) {
        own.fail(e);
        failure = Optional.of(e);
        return ValueStatus.FAILED;
      } finally {
        nanos = System.nanoTime() - start;
      }
    }

    private ValueStatus run(ScriptJob job) {
      if (opener.checks()) {
        failure = job.run(script.reader());
        return failure.isEmpty() ? ValueStatus.SUCCEEDED : ValueStatus.FAILED;
      }
      try (ScriptProgress progress = job.follow(startup, finished, name)) {
        failure = job.run(script.reader(), progress);
        if (!progress.hasSucceeded()) {
          return ValueStatus.FAILED;
        }
        return progress.wasFinishedBefore() ? ValueStatus.FINISHED_BEFORE : ValueStatus.SUCCEEDED;
      }
    }

    @Override
    public void takeTurn() {
      try {
        err.release();
        out.release();
      } catch (IOException e) {
        throw Streams.failure(e);
      }
    }

    @Override
    public void report(ValueStatus status) {
      outcomes.forEach(reports.apply(name));
      counts.merge(status, 1, Integer::sum);
      firstFailure = firstFailure.or(() -> failure);
      String line =
          switch (status) {
            case SUCCEEDED -> "OK in " + Duration.ofNanos(nanos).toMillis() / 1000.0 + " seconds";
            case FINISHED_BEFORE -> "OK in an earlier run, skipped";
            case FAILED -> "FAILED";
            case NOT_RUN ->
                isStopped() ? "NOT RUN" : "NOT RUN, as it may depend on a value that failed";
          };
      if (firstFailure.filter(ExitCodes::isQuiet).isEmpty()) {
        streams.err().println(name + ": " + line);
      }
    }
  }
}
