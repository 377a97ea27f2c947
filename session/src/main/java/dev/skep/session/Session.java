package dev.skep.session;

import dev.skep.exec.error.SkepException;
import dev.skep.exec.permission.Permissions;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.user.Impersonation;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.session.footprint.Footprint;
import dev.skep.session.remote.RemoteStartup;
import dev.skep.session.resume.FinishedValues;
import dev.skep.session.resume.ScriptIdentity;
import dev.skep.session.resume.ScriptProgress;
import dev.skep.session.script.ScriptFile;
import dev.skep.session.script.ScriptReader;
import dev.skep.session.script.ScriptStatement;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One user's settings, variables, current database and temporary objects. Statements take effect
 * one at a time; {@link #cancel} and {@link #close} may come from any thread. A JVM may hold many
 * sessions.
 */
public final class Session implements AutoCloseable {
  /** How long closing waits for a statement's hooks and output, which may be stuck. */
  private static final long TELLING_PATIENCE_MILLIS = 750;

  private final Engine engine;
  private final Identity identity;
  private final Variables variables;
  private final Resources resources;
  private final StatementExecutor executor;
  private final SqlDriver driver;
  private final StatementThread thread;
  private final StatementRunner runner;
  private final Lifecycle lifecycle = new Lifecycle();
  private @Nullable ScriptProgress progress;
  private boolean closed;

  Session(Engine engine, Identity identity, Settings startup, StatementExecutor executor) {
    this.engine = engine;
    this.identity = identity;
    this.executor = executor;
    variables = new Variables(startup);
    resources = new Resources(engine.kernels());
    resources.addAuxiliary(startup);
    driver = new SqlDriver(engine, resources, executor);
    thread = new StatementThread(resources::classLoader);
    runner = new StatementRunner(variables, resources, driver, executor, thread, lifecycle);
  }

  /** A session of this JVM's own user on the {@linkplain Engine#embedded embedded engine}. */
  public static Session open(Settings startup) {
    return Engine.embedded().openSession(Identity.ofProcess(startup), startup);
  }

  /** As {@code SET name=value}, with the text taken literally. */
  public void set(String name, String value) {
    variables.set(name, value);
  }

  /** Runs statements under settings or variables that last only for them. */
  public void withSettings(Map<String, String> overlay, Runnable statements) {
    Deque<Runnable> undo = new ArrayDeque<>();
    try {
      overlay.forEach((name, value) -> undo.push(variables.setForNow(name, value)));
      statements.run();
    } finally {
      undo.forEach(Runnable::run);
    }
  }

  /**
   * Runs the operator's statements with every permission, before a remote user's first. What they
   * set becomes the operator's settings, so RESET does not undo it.
   */
  public void asOperator(Runnable statements) {
    Permissions granted = Permissions.of(variables.settings());
    variables.restartFrom(Permissions.ALL.imposedOn(variables.settings()));
    try {
      statements.run();
    } finally {
      variables.restartFrom(granted.imposedOn(variables.settings()));
    }
    variables.restartFrom(RemoteStartup.of(variables.settings(), granted));
  }

  public Settings settings() {
    return settingsWith(variables);
  }

  public String currentDatabase() {
    return driver.database();
  }

  /** For looking names up between statements. */
  public Catalog catalog() {
    return asUser(() -> driver.warehouse(settings()).catalog());
  }

  /** Does work outside a statement, such as a look-up, so that Hadoop sees this session's user. */
  public <T> T asUser(Supplier<T> work) {
    return identity.impersonation().call(work);
  }

  public List<String> functionNames() {
    return driver.functions().names();
  }

  /** Whether the session has met {@code quit} or been closed. */
  public boolean hasEnded() {
    return lifecycle.hasEnded();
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
    return asUser(
        () ->
            Optional.ofNullable(
                new ScriptRun(this, runner, executor, lifecycle, output).run(script, keepGoing)));
  }

  /** Opens a script by its local path or Hadoop URI. */
  public ScriptReader read(String path) {
    return ScriptFiles.load(path, settings()).reader();
  }

  /** Makes all that the session runs from now on one script, which the caller ends and closes. */
  public ScriptProgress follow(@Nullable ScriptIdentity script, @Nullable FinishedValues backfill) {
    ScriptProgress followed =
        new ScriptProgress(script, backfill, new FollowedScript(driver, lifecycle));
    progress = followed;
    driver.reportTo(followed.receipts());
    return followed;
  }

  /** In a checking session, what the scripts would read and write, as far as is known. */
  public Footprint survey(List<ScriptFile> scripts) {
    ScriptSurvey survey = new ScriptSurvey();
    driver.showTo(survey::add);
    scripts.forEach(script -> run(script.reader(), survey, false));
    return survey.footprint();
  }

  /**
   * Stops the running statement and the rest of its script. The statement changes nothing, unless
   * it has begun to commit.
   */
  public void cancel() {
    lifecycle.cancel();
  }

  /**
   * Cancels for good, and returns once the running statement has committed or has freed its locks
   * and files. It does not wait for code that ignores the cancellation.
   */
  public void end() throws InterruptedException {
    lifecycle.end();
    asUser(lifecycle.earlyRuns()::discardAll);
    thread.awaitCleared();
  }

  /** Ends the session, and drops its temporary objects. */
  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    try (Impersonation user = identity.impersonation()) {
      user.run(this::release);
    }
  }

  private void release() {
    try (resources;
        driver;
        thread) {
      end();
      lifecycle.awaitIdle(TELLING_PATIENCE_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  Settings settingsWith(Variables given) {
    return CoreSettings.withUser(resources.listedIn(given.settings()), identity.user());
  }

  Variables copyOfVariables() {
    return variables.copy();
  }

  Lookahead lookAheadIn(ScriptReader script, Output output) {
    return new Lookahead(
        new Lookahead.Parts(engine, this, driver, runner, thread, lifecycle), script, output);
  }

  ExpandedStatement expand(ScriptStatement statement) {
    return ExpandedStatement.of(statement, variables, settings());
  }

  @Nullable ScriptProgress progress() {
    return progress;
  }

  boolean ignoresErrors() {
    return Boolean.parseBoolean(variables.show(SessionSettings.IGNORE_ERRORS.key()));
  }
}
