package dev.skep.session;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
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
  }

  /** Returns the failure that {@link Session#run} describes. */
  @Nullable SkepException run(ScriptReader script, boolean keepGoing) {
    lifecycle.startScript();
    return runScript(script, keepGoing, 0);
  }

  private @Nullable SkepException runScript(ScriptReader script, boolean keepGoing, int depth) {
    SkepException first = null;
    SkepException last = null;
    while (!lifecycle.hasEnded()) {
      try {
        ScriptStatement statement = script.next();
        if (statement == null) {
          break;
        }
        last = lifecycle.<@Nullable SkepException>whileBusy(() -> runStatement(statement, depth));
      } catch (SkepException e) {
        last = e;
        output.finished(Outcome.unread(e));
      }
      boolean stopped =
          lifecycle.isCancelled() || (last != null && last.code() == ErrorCode.OUTPUT_CLOSED);
      if (last != null && (stopped || executor.collectsFailures() || !session.ignoresErrors())) {
        first = first == null ? last : first;
        if (stopped || !(keepGoing || executor.collectsFailures())) {
          break;
        }
      }
    }
    return first == null ? last : first;
  }

  private @Nullable SkepException runStatement(ScriptStatement written, int depth) {
    ExpandedStatement statement = session.expand(written);
    if (statement.text().text().isBlank()) {
      return null;
    }
    StatementState state = runner.start(statement, output);
    return statement.is(CommandLine.Kind.SOURCE)
        ? source(statement, state, depth)
        : runner.run(statement, state);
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
