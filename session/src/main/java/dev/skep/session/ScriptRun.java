package dev.skep.session;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.session.resume.ScriptProgress;
import dev.skep.session.resume.ScriptProgress.Action;
import dev.skep.session.script.ScriptReader;
import dev.skep.session.script.ScriptStatement;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One run of a script: takes its statements in order, and those of the scripts that it sources, and
 * decides whether to go on after a failure.
 */
final class ScriptRun {
  private static final int MAX_SOURCE_DEPTH = 50;

  private final Session session;
  private final StatementRunner runner;
  private final StatementExecutor executor;
  private final Lifecycle lifecycle;
  private final Output output;
  private final @Nullable ScriptProgress progress;

  ScriptRun(
      Session session,
      StatementRunner runner,
      StatementExecutor executor,
      Lifecycle lifecycle,
      Output output) {
    this.session = session;
    this.runner = runner;
    this.executor = executor;
    this.lifecycle = lifecycle;
    this.output = output;
    this.progress = session.progress();
  }

  /** Returns the failure that {@link Session#run} describes. */
  @Nullable SkepException run(ScriptReader script, boolean keepGoing) {
    lifecycle.startScript();
    return runScript(script, keepGoing, 0);
  }

  private @Nullable SkepException runScript(ScriptReader script, boolean keepGoing, int depth) {
    try (Lookahead lookahead = session.lookAheadIn(script, output)) {
      return runEach(script, lookahead, keepGoing, depth);
    }
  }

  private @Nullable SkepException runEach(
      ScriptReader script, Lookahead lookahead, boolean keepGoing, int depth) {
    SkepException first = null;
    SkepException last = null;
    while (!lifecycle.hasEnded()) {
      try {
        ScriptStatement statement = script.next();
        if (statement == null) {
          break;
        }
        last =
            lifecycle.<@Nullable SkepException>whileBusy(
                () -> runStatement(statement, lookahead, depth));
      } catch (SkepException e) {
        last = e;
        output.finished(Outcome.unread(e));
      }
      boolean stopped =
          lifecycle.isCancelled()
              || (progress != null && progress.hasRefused())
              || (last != null && last.code() == ErrorCode.OUTPUT_CLOSED);
      if (last != null && (stopped || executor.collectsFailures() || !session.ignoresErrors())) {
        first = first == null ? last : first;
        if (stopped || !(keepGoing || executor.collectsFailures())) {
          break;
        }
      }
    }
    return first == null ? last : first;
  }

  private @Nullable SkepException runStatement(
      ScriptStatement written, Lookahead lookahead, int depth) {
    ExpandedStatement statement = session.expand(written);
    if (statement.text().text().isBlank()) {
      return null;
    }
    Action action;
    try {
      action = reach(statement);
    } catch (RuntimeException e) {
      return runner.finish(statement, runner.start(statement, output), Failures.explain(e));
    }
    if (action == Action.STOP) {
      lifecycle.end();
      return null;
    } else if (action == Action.SKIP) {
      StatementState unused =
          new StatementState(statement.settings(), output, lifecycle.newScope());
      output.finished(
          warned(unused)
              .outcome(statement.position(), null)
              .asSkipped("an earlier run has done it"));
      return null;
    }
    if (statement.is(CommandLine.Kind.SOURCE)) {
      return source(statement, warned(runner.start(statement, output)), depth);
    }
    boolean succeeded = false;
    try {
      SkepException failure =
          action == Action.RUN && executor.runsAhead()
              ? lookahead.run(statement, this::warned)
              : runner.run(statement, warned(runner.start(statement, output)));
      succeeded = failure == null;
      return failure;
    } finally {
      if (progress != null) {
        progress.finish(succeeded);
      }
    }
  }

  private Action reach(ExpandedStatement statement) {
    return progress == null
        ? Action.RUN
        : progress.reach(
            FollowedScript.reached(statement, session.currentDatabase(), executor), output::note);
  }

  private StatementState warned(StatementState state) {
    if (progress != null) {
      progress.takeWarnings().forEach(state.warnings::merge);
    }
    return state;
  }

  private @Nullable SkepException source(
      ExpandedStatement statement, StatementState state, int depth) {
    ScriptReader script;
    try {
      state.scope.checkCancelled();
      if (depth == MAX_SOURCE_DEPTH) {
        throw ErrorCode.LIMIT_EXCEEDED.raise("the depth of sourced scripts", MAX_SOURCE_DEPTH);
      }
      script = session.read(String.join(" ", Objects.requireNonNull(statement.command()).words()));
    } catch (SkepException e) {
      return runner.finish(statement, state, e);
    }
    return runScript(script, false, depth + 1);
  }
}
