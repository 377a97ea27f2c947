package dev.skep.session;

import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.SourceText;
import dev.skep.exec.error.Warning;
import dev.skep.hooks.Execution;
import dev.skep.hooks.Execution.Stage;
import dev.skep.session.script.Expansion;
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
    variables
        .settings()
        .values()
        .forEach((key, value) -> UnheededSettings.warning(key, value).ifPresent(untold::add));
  }

  /** Tells the output that the statement is about to run. */
  StatementState start(ExpandedStatement statement, Output output) {
    StatementState state = new StatementState(statement.settings(), output, lifecycle.newScope());
    int undecoded = statement.written().code().indexOf('\uFFFD');
    if (undecoded >= 0) {
      String place = statement.written().source().at(undecoded, 1).toString();
      state.warnings.merge(
          new Warning("the script is not UTF-8, so characters were lost", 1, place));
    }
    output.starting(statement.shown());
    untold.forEach(state.warnings::merge);
    untold.clear();
    statement.written().warnings().forEach(state.warnings::merge);
    return state;
  }

  /** Runs a started statement other than SOURCE to its end, and returns its failure. */
  @Nullable SkepException run(ExpandedStatement statement, StatementState state) {
    SourceText text = statement.text();
    CommandLine command = statement.command();
    try {
      state.scope.checkCancelled();
      if (command == null) {
        runSql(statement, state);
      } else {
        executor.inspect(statement);
        thread.run(state.scope, () -> state.deliver(runCommand(command, text, state)));
      }
    } catch (SkepException e) {
      return finish(statement, state, e);
    }
    return finish(statement, state, null);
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

  private void runSql(ExpandedStatement statement, StatementState state) {
    try {
      thread.run(
          state.scope,
          () -> {
            executor.inspect(statement);
            warnOfUndefinedVariables(statement.text(), state);
            PreparedSql prepared = driver.prepare(statement.text(), state);
            state.output.analyzed();
            state.deliver(driver.execute(prepared, state));
          });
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
        lifecycle.end();
        yield new StatementResult.Done();
      }
      case SOURCE -> throw new IllegalArgumentException("a script is not one statement");
    };
  }

  /** Hive leaves them as written, and so a forgotten parameter names a partition '${day}'. */
  private static void warnOfUndefinedVariables(SourceText text, StatementState state) {
    if (state.settings.get(SessionSettings.SUBSTITUTE)) {
      for (String name : Expansion.variablesIn(text.text())) {
        state.warnings.merge(new Warning("an undefined variable stayed as written", 1, name));
      }
    }
  }
}
