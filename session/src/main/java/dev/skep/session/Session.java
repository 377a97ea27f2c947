package dev.skep.session;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Position;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.SourceText;
import dev.skep.exec.error.Warning;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Secrets;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileErrors;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import dev.skep.hooks.Execution;
import dev.skep.hooks.Execution.Stage;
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
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * One user's settings, variables, current database and temporary objects. Statements run one at a
 * time; {@link #cancel} and {@link #close} may come from any thread. A JVM may hold many sessions.
 */
public final class Session implements AutoCloseable {
  private static final int MAX_SOURCE_DEPTH = 50;

  /** How long closing waits for a statement's hooks and output, which may be stuck. */
  private static final long TELLING_PATIENCE_MILLIS = 750;

  private final Identity identity;
  private final Variables variables;
  private final Resources resources;
  private final StatementExecutor executor;
  private final SqlDriver driver;
  private final StatementThread thread;

  /** Held from a statement's start until the output has its outcome. */
  private final ReentrantLock busy = new ReentrantLock();

  /** Warnings about the start-up settings, which go out with the first statement. */
  private final List<Warning> untold = new ArrayList<>();

  private volatile boolean cancelled;
  private volatile boolean ended;
  private boolean closed;

  Session(Engine engine, Identity identity, Settings startup, StatementExecutor executor) {
    this.identity = identity;
    this.executor = executor;
    variables = new Variables(startup);
    resources = new Resources(engine.kernels());
    resources.addAuxiliary(startup);
    driver = new SqlDriver(engine, resources, executor);
    thread = new StatementThread(resources::classLoader);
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
    return Optional.ofNullable(runScript(script, output, keepGoing, 0));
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

  /**
   * Stops the running statement and the rest of its script. The statement changes nothing, unless
   * it has begun to commit.
   */
  public void cancel() {
    cancelled = true;
  }

  /**
   * Cancels for good, and returns once the running statement has committed or has freed its locks
   * and files. It does not wait for code that ignores the cancellation.
   */
  public void end() throws InterruptedException {
    ended = true;
    thread.awaitCleared();
  }

  /** Ends the session, and drops its temporary objects. */
  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    try (resources;
        driver;
        thread) {
      end();
      if (busy.tryLock(TELLING_PATIENCE_MILLIS, TimeUnit.MILLISECONDS)) {
        busy.unlock();
      }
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
        busy.lock();
        try {
          last = runStatement(statement, output, depth);
        } finally {
          busy.unlock();
        }
      } catch (SkepException e) {
        last = e;
        output.finished(
            new Outcome(e.position(), Duration.ZERO, null, 0, null, List::of, List.of(), e));
      }
      boolean stopped = cancelled || (last != null && last.code() == ErrorCode.OUTPUT_CLOSED);
      if (last != null && (stopped || executor.collectsFailures() || !ignoresErrors())) {
        first = first == null ? last : first;
        if (stopped || !(keepGoing || executor.collectsFailures())) {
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
    StatementState state =
        new StatementState(settings(), output, new StatementScope(() -> cancelled || ended));
    SkepException failure = null;
    Expansion expansion = expand(statement, state);
    SourceText text = expansion.source();
    if (text.text().isBlank()) {
      return null;
    }
    CommandLine command = CommandLine.parse(text.text()).orElse(null);
    Optional<String> masked =
        Optional.ofNullable(command).flatMap(line -> line.masked(Secrets.of(state.settings)));
    Position position = masked.map(statement::positionShowing).orElse(statement.position());
    output.starting(masked.orElse(text.text()));
    untold.forEach(state.warnings::merge);
    untold.clear();
    statement.warnings().forEach(state.warnings::merge);
    try {
      state.scope.checkCancelled();
      if (command == null) {
        warnOfUndefinedVariables(text, state);
        runSql(text, state);
      } else if (command.kind() == CommandLine.Kind.SOURCE) {
        return source(command, output, depth);
      } else {
        thread.run(state.scope, () -> state.deliver(runCommand(command, text, state)));
      }
    } catch (SkepException e) {
      if (executor.excuses(e)) {
        state.warnings.merge(
            new Warning("the check cannot tell what earlier statements make", 1, e.detail()));
      } else {
        failure = expansion.traceBack(e).orAt(position);
        Failures.log(failure);
      }
    }
    output.finished(state.outcome(position, failure));
    return failure;
  }

  private void runSql(SourceText text, StatementState state) {
    try {
      thread.run(
          state.scope, () -> state.deliver(driver.execute(driver.prepare(text, state), state)));
    } catch (SkepException e) {
      announceEnd(state.execution(Stage.FAILED, e.describe()), state);
      throw e;
    }
    announceEnd(state.execution(Stage.SUCCEEDED, null), state);
  }

  /** The statement's outcome is settled, and cancelling a hook does not change it. */
  private void announceEnd(Execution execution, StatementState state) {
    Hooks hooks = state.hooks;
    try {
      if (hooks != null) {
        thread.run(state.scope.successor(), () -> executor.announce(hooks, execution));
      }
    } catch (SkepException e) {
      state.warnings.merge(new Warning("a hook did not finish", 1, e.detail()));
    }
  }

  private StatementResult runCommand(CommandLine command, SourceText text, StatementState state) {
    return switch (command.kind()) {
      case SET -> new SetCommands(variables).set(command.argument(), state.warnings);
      case RESET -> new SetCommands(variables).reset(command.words());
      case ADD -> new ResourceCommands(resources).add(command, state);
      case LIST -> new ResourceCommands(resources).list(command, state);
      case DELETE -> new ResourceCommands(resources).delete(command, state);
      case DFS, SHELL -> executor.external(command, text.text(), state);
      case QUIT, EXIT -> {
        ended = true;
        yield new StatementResult.Done();
      }
      case SOURCE -> throw new IllegalArgumentException("a script is not one statement");
    };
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
    return runScript(read(String.join(" ", command.words())), output, false, depth + 1);
  }
}
