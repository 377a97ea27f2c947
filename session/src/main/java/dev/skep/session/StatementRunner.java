package dev.skep.session;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.SourceText;
import dev.skep.exec.error.Warning;
import dev.skep.hooks.Execution;
import dev.skep.hooks.Execution.Stage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs one statement of a session, SQL or a command, and tells the output what became of it. */
final class StatementRunner {
  private final Variables variables;
  private final Resources resources;
  private final SqlDriver driver;
  private final StatementExecutor executor;
  private final StatementThread thread;
  private final Lifecycle lifecycle;
  private final EarlyRuns earlyRuns;

  /** Warnings about the start-up settings, which go out with the first statement. */
  private final List<Warning> untold = new ArrayList<>();

  StatementRunner(
      Variables variables,
      Resources resources,
      SqlDriver driver,
      StatementExecutor executor,
      StatementThread thread,
      Lifecycle lifecycle) {
    this.variables = variables;
    this.resources = resources;
    this.driver = driver;
    this.executor = executor;
    this.thread = thread;
    this.lifecycle = lifecycle;
    this.earlyRuns = lifecycle.earlyRuns();
    variables
        .settings()
        .values()
        .forEach((key, value) -> UnheededSettings.warning(key, value).ifPresent(untold::add));
  }

  /** Tells the output that the statement is about to run. */
  StatementState start(ExpandedStatement statement, Output output) {
    StatementState state = new StatementState(statement.settings(), output, lifecycle.newScope());
    output.starting(statement.shown());
    untold.forEach(state.warnings::merge);
    untold.clear();
    statement.warnings().forEach(state.warnings::merge);
    return state;
  }

  /** Runs a started statement other than SOURCE to its end, and returns its failure. */
  @Nullable SkepException run(ExpandedStatement statement, StatementState state) {
    SourceText text = statement.text();
    CommandLine command = statement.command();
    try {
      state.scope.checkCancelled();
      if (command == null) {
        runSql(statement, state, null);
      } else {
        executor.inspect(statement);
        thread.run(state.scope, () -> state.deliver(runCommand(command, text, state)));
      }
    } catch (SkepException e) {
      return finish(statement, state, e);
    }
    return finish(statement, state, null);
  }

  /** As {@link #run}, for a query that was started ahead of its turn. */
  @Nullable SkepException takeOver(ExpandedStatement statement, EarlyRun early) {
    try {
      early.state.scope.checkCancelled();
      runSql(statement, early.state, early);
    } catch (SkepException e) {
      return finish(statement, early.state, e);
    }
    return finish(statement, early.state, null);
  }

  /** Gives the output the statement's outcome, and returns its failure as placed in the script. */
  @Nullable SkepException finish(
      ExpandedStatement statement, StatementState state, @Nullable SkepException thrown) {
    if (executor.followsFromEarlier(statement, driver.database(), thrown)) {
      state.output.finished(
          state.outcome(statement.position(), null).asSkipped("an earlier error hides its own"));
      return null;
    }
    SkepException failure = null;
    if (thrown != null && executor.excuses(thrown)) {
      state.warnings.merge(
          new Warning("the check cannot tell what earlier statements make", 1, thrown.detail()));
    } else if (thrown != null) {
      failure = statement.expansion().traceBack(thrown).orAt(statement.position());
      Failures.log(failure);
    }
    state.output.finished(state.outcome(statement.position(), failure));
    return failure;
  }

  private void runSql(ExpandedStatement statement, StatementState state, @Nullable EarlyRun early) {
    try {
      execute(statement, state, early);
    } catch (SkepException e) {
      announceEnd(state.execution(Stage.FAILED, e.describe()), state);
      throw e;
    }
    announceEnd(state.execution(Stage.SUCCEEDED, null), state);
  }

  private void execute(
      ExpandedStatement statement, StatementState state, @Nullable EarlyRun early) {
    Runnable whole =
        () -> {
          executor.inspect(statement);
          PreparedSql prepared = driver.prepare(statement.text(), state);
          state.output.analyzed();
          state.deliver(driver.execute(prepared, state));
        };
    try {
      thread.run(state.scope, early == null ? whole : () -> earlyRuns.join(early));
    } catch (SkepException e) {
      if (e.code() != ErrorCode.OUT_OF_MEMORY
          || !state.canRestart()
          || !(earlyRuns.discardAll() || early != null)) {
        throw e;
      }
      // It shared the heap with others of its script, which it would not have in a serial run.
      state.restart();
      statement.warnings().forEach(state.warnings::merge);
      thread.run(state.scope, whole);
    }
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
        lifecycle.end();
        yield new StatementResult.Done();
      }
      case SOURCE -> throw new IllegalArgumentException("a script is not one statement");
    };
  }
}
