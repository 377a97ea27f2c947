package dev.skep.session;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.SourceText;
import dev.skep.exec.error.Warning;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileErrors;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.session.script.Expansion;
import dev.skep.session.script.ScriptReader;
import dev.skep.session.script.ScriptStatement;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One user's settings, variables, current database and temporary objects. Statements run one at a
 * time; {@link #cancel} and {@link #close} may come from any thread. A JVM may hold many sessions.
 */
public final class Session implements AutoCloseable {
  /** Parsing and rewriting recurse as deep as a statement nests. Untouched pages cost nothing. */
  private static final long STACK_BYTES = 256L << 20;

  private static final int MAX_SOURCE_DEPTH = 50;
  private static final long CLOSE_PATIENCE_SECONDS = 60;

  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(
          work -> {
            Thread statements = new Thread(null, work, "skep-statement", STACK_BYTES);
            statements.setDaemon(true);
            return statements;
          });
  private final Variables variables;
  private final Identity identity;
  private final Resources resources;
  private final Commands commands;
  private final SqlDriver driver;
  private final SkippedWork skipped = new SkippedWork();
  private final boolean checking;

  /** Warnings about the start-up settings, which go out with the first statement. */
  private final List<Warning> untold = new ArrayList<>();

  private volatile boolean cancelled;
  private volatile boolean ended;

  Session(Engine engine, Identity identity, Settings startup, boolean checking) {
    this.identity = identity;
    this.checking = checking;
    variables = new Variables(startup);
    resources = new Resources(engine.kernels());
    commands = new Commands(variables, resources);
    resources.addAuxiliary(startup);
    driver = new SqlDriver(engine, resources, checking);
    startup
        .values()
        .forEach((key, value) -> UnheededSettings.warning(key, value).ifPresent(untold::add));
  }

  /** A session of this JVM's own user on the {@linkplain Engine#embedded embedded engine}. */
  public static Session open(Settings startup) {
    return Engine.embedded().openSession(Identity.ofProcess(startup), startup);
  }

  /** As {@code SET name=value}, with the text taken literally. */
  public void set(String name, String value) {
    variables.set(name, value);
  }

  public Settings settings() {
    return CoreSettings.withUser(resources.listedIn(variables.settings()), identity.user());
  }

  public String currentDatabase() {
    return driver.database();
  }

  /** For looking names up between statements. */
  public Catalog catalog() {
    return driver.warehouse(settings()).catalog();
  }

  public List<String> functionNames() {
    return driver.functions().names();
  }

  /** Whether the session has met {@code quit} or been closed. */
  public boolean hasEnded() {
    return ended;
  }

  /** Runs the statements of a text, and throws the first failure. */
  public void execute(String script, Output output) {
    Optional<SkepException> failure = run(ScriptReader.of("sql", script), output, false);
    if (failure.isPresent()) {
      throw failure.get();
    }
  }

  /**
   * Runs a script, telling {@code output} of each statement's outcome. Returns the first failure;
   * one that {@code hive.cli.errors.ignore} covers counts only if it is the last statement's.
   *
   * @param keepGoing whether to go on after a failure
   */
  public Optional<SkepException> run(ScriptReader script, Output output, boolean keepGoing) {
    cancelled = false;
    return Optional.ofNullable(runScript(script, output, keepGoing || checking, 0));
  }

  /** Opens a script by its local path or Hadoop URI. */
  public ScriptReader read(String path) {
    Settings settings = settings();
    String location = Resources.locate(path, settings);
    try {
      // A local script may be a pipe, such as /dev/stdin, which a volume cannot read.
      byte[] bytes =
          Locations.isLocal(location)
              ? Files.readAllBytes(Locations.toLocalPath(location))
              : Volume.of(location, settings).readAll(location);
      return ScriptReader.of(path, new ByteArrayInputStream(bytes));
    } catch (IOException e) {
      throw FileErrors.unreadable(path, e);
    }
  }

  /** Stops the running statement, which changes nothing, and the rest of its script. */
  public void cancel() {
    cancelled = true;
  }

  /** Cancels what is running, waits for it to clear up, and drops the temporary objects. */
  @Override
  public synchronized void close() {
    if (thread.isShutdown()) {
      return;
    }
    ended = true;
    thread.shutdown();
    try (resources;
        driver) {
      thread.awaitTermination(CLOSE_PATIENCE_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private @Nullable SkepException runScript(
      ScriptReader script, Output output, boolean keepGoing, int depth) {
    SkepException first = null;
    SkepException last = null;
    while (!ended) {
      try {
        ScriptStatement statement = script.next();
        if (statement == null) {
          break;
        }
        last = runStatement(statement, output, depth);
      } catch (SkepException e) {
        last = e;
        output.finished(new Outcome(e.position(), Duration.ZERO, null, 0, List::of, List.of(), e));
      }
      if (last != null && (checking || cancelled || !ignoresErrors())) {
        first = first == null ? last : first;
        if (cancelled || !keepGoing) {
          break;
        }
      }
    }
    return first == null ? last : first;
  }

  private boolean ignoresErrors() {
    return Boolean.parseBoolean(variables.show(SessionSettings.IGNORE_ERRORS.key()));
  }

  private @Nullable SkepException runStatement(
      ScriptStatement statement, Output output, int depth) {
    StatementState state = new StatementState(settings(), output, () -> cancelled || ended);
    SkepException failure = null;
    Expansion expansion = expand(statement, state);
    SourceText text = expansion.source();
    if (text.text().isBlank()) {
      return null;
    }
    output.starting(text.text());
    untold.forEach(state.warnings::merge);
    untold.clear();
    try {
      state.checkCancelled();
      CommandLine command = CommandLine.parse(text.text()).orElse(null);
      if (command == null) {
        warnOfUndefinedVariables(text, state);
        onOwnThread(() -> driver.run(text, state));
        if (checking) {
          skipped.statement(Objects.requireNonNull(state.analysis));
        }
      } else if (command.kind() == CommandLine.Kind.SOURCE) {
        return source(command, output, depth);
      } else if (command.endsSession()) {
        ended = true;
      } else if (checking && command.isExternal()) {
        output.note("Not run in a check: " + text.text());
        skipped.command();
      } else {
        onOwnThread(() -> commands.run(command, state));
      }
    } catch (SkepException e) {
      if (skipped.explains(e)) {
        state.warnings.merge(
            new Warning("the check cannot tell what earlier statements make", 1, e.detail()));
      } else {
        failure = expansion.traceBack(e).orAt(statement.position());
        Failures.log(failure);
      }
    }
    output.finished(state.outcome(statement.position(), failure));
    return failure;
  }

  private Expansion expand(ScriptStatement statement, StatementState state) {
    int undecoded = statement.code().indexOf('\uFFFD');
    if (undecoded >= 0) {
      String place = statement.source().at(undecoded, 1).toString();
      state.warnings.merge(
          new Warning("the script is not UTF-8, so characters were lost", 1, place));
    }
    return new Expansion(
        statement,
        state.settings.get(SessionSettings.SUBSTITUTE) ? variables::substitute : name -> null,
        state.settings.get(SessionSettings.SUBSTITUTION_DEPTH));
  }

  /** Hive leaves them as written, and so a forgotten parameter names a partition '${day}'. */
  private static void warnOfUndefinedVariables(SourceText text, StatementState state) {
    if (state.settings.get(SessionSettings.SUBSTITUTE)) {
      for (String name : Expansion.variablesIn(text.text())) {
        state.warnings.merge(new Warning("an undefined variable stayed as written", 1, name));
      }
    }
  }

  private @Nullable SkepException source(CommandLine command, Output output, int depth) {
    if (depth == MAX_SOURCE_DEPTH) {
      throw ErrorCode.LIMIT_EXCEEDED.raise("the depth of sourced scripts", MAX_SOURCE_DEPTH);
    }
    return runScript(read(String.join(" ", command.words())), output, checking, depth + 1);
  }

  private void onOwnThread(Runnable work) {
    try {
      CompletableFuture.runAsync(
              () -> {
                Thread.currentThread().setContextClassLoader(resources.classLoader());
                work.run();
              },
              thread)
          .join();
    } catch (CompletionException e) {
      throw Failures.explain(Objects.requireNonNull(e.getCause()));
    } catch (RejectedExecutionException e) {
      throw ErrorCode.CANCELLED.raise().causedBy(e);
    }
  }
}
