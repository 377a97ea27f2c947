package dev.skep.session;

import dev.skep.compiler.stage.StageSettings;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.Warning;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Settings;
import dev.skep.session.ScriptPreview.Foreseen;
import dev.skep.session.footprint.Footprint;
import dev.skep.session.footprint.ParallelSettings;
import dev.skep.session.script.ScriptReader;
import dev.skep.session.script.ScriptStatement;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Starts a script's coming queries where they depend on nothing that is still to happen. The script
 * itself stays serial: when it reaches such a query, it takes over the work if the statement is
 * what was foreseen, and otherwise runs it as usual.
 */
final class Lookahead implements AutoCloseable {
  private static final int MOST_FORESEEN = 64;

  /** A second or two, which is longer than the session's own statements keep each other waiting. */
  private static final int MOST_LOCK_POLLS = 50;

  /** What the lookaheads of one session use. */
  record Parts(
      Engine engine,
      Session session,
      SqlDriver driver,
      StatementRunner runner,
      StatementThread thread,
      Lifecycle lifecycle) {}

  private final Parts parts;
  private final EarlyRuns earlyRuns;
  private final ScriptReader script;
  private final Output output;

  /** The statement whose turn it is, and those after it. */
  private final List<Foreseen> window = new ArrayList<>();

  private final IdentityHashMap<Foreseen, EarlyRun> started = new IdentityHashMap<>();

  /** Stands at the window's end. */
  private @Nullable ScriptPreview preview;

  private boolean toldOfHooks;

  Lookahead(Parts parts, ScriptReader script, Output output) {
    this.parts = parts;
    this.earlyRuns = parts.lifecycle.earlyRuns();
    this.script = script;
    this.output = output;
  }

  /**
   * Runs the script's next statement other than SOURCE, and returns its failure.
   *
   * @param starting gets its state before it runs or is taken over
   */
  @Nullable SkepException run(ExpandedStatement statement, Consumer<StatementState> starting) {
    EarlyRun early = reach(statement);
    if (early == null) {
      StatementState state = parts.runner.start(statement, output);
      starting.accept(state);
      advance(statement, state);
      return parts.runner.run(statement, state);
    }
    output.starting(statement.shown());
    starting.accept(early.state);
    advance(statement, early.state);
    return parts.runner.takeOver(statement, early);
  }

  /** Moves on to a statement, and gives its early run if that is still good. */
  private @Nullable EarlyRun reach(ExpandedStatement statement) {
    while (!window.isEmpty() && !isOf(window.get(0), statement.written())) {
      Optional.ofNullable(started.remove(window.remove(0))).ifPresent(earlyRuns::discard);
    }
    if (window.isEmpty()) {
      return null;
    }
    Foreseen foreseen = window.get(0);
    if (!foreseen.statement().text().text().equals(statement.text().text())
        || !foreseen.statement().settings().equals(statement.settings())
        || !foreseen.database().equals(parts.driver.database())) {
      close();
      return null;
    }
    EarlyRun run = started.remove(foreseen);
    if (run != null && (isOfAnotherDay(foreseen, run) || !run.tryAdopt())) {
      earlyRuns.discard(run);
      return null;
    }
    return run;
  }

  /** Starts what can run beside the statement that was last reached, which has yet to run. */
  private void advance(ExpandedStatement statement, StatementState state) {
    if (statement.command() != null || !ParallelSettings.isOn(statement.settings())) {
      return;
    }
    AtomicInteger polls = new AtomicInteger();
    state.whileLockedOut =
        () -> {
          // Whoever has the lock may be waiting for one that a later statement keeps for its turn.
          if (state.turn.hasCome() && polls.incrementAndGet() == MOST_LOCK_POLLS) {
            earlyRuns.discardAll();
          }
        };
    if (window.isEmpty() && script.peek(0) == null) {
      return;
    } else if (Hooks.canVeto(statement.settings())) {
      if (!toldOfHooks) {
        String reason = "a semantic analyzer hook or a pre-execution hook must see each first";
        state.warnings.merge(new Warning("statements run one at a time", 1, reason));
      }
      toldOfHooks = true;
      return;
    }
    try {
      parts.thread.run(state.scope.successor(), () -> parts.driver.takeUp(state));
      foresee(statement.written(), state);
      startIndependent(state);
    } catch (SkepException metAgainInItsTurn) {
      window.clear();
      started.values().forEach(earlyRuns::discard);
      started.clear();
    }
  }

  /** Discards the runs that have not had their turn. */
  @Override
  public void close() {
    earlyRuns.discardAll();
    started.clear();
    window.clear();
  }

  private void foresee(ScriptStatement current, StatementState state) {
    if (window.isEmpty()) {
      preview = new ScriptPreview(parts.session, parts.driver);
    }
    ScriptPreview source = Objects.requireNonNull(preview);
    while (window.size() < MOST_FORESEEN) {
      ScriptStatement written = window.isEmpty() ? current : script.peek(window.size() - 1);
      List<Footprint> earlier = window.stream().map(Foreseen::footprint).toList();
      if (written == null || earlier.stream().anyMatch(Footprint::unknown)) {
        return;
      }
      List<Foreseen> next = new ArrayList<>();
      parts.thread.run(
          state.scope.successor(), () -> source.next(written, earlier, state).ifPresent(next::add));
      if (!window.addAll(next)) {
        return;
      }
      startIndependent(state);
    }
  }

  private void startIndependent(StatementState current) {
    long room =
        width(current.settings)
            - 1
            - started.values().stream().filter(run -> !run.isGivenUp()).count();
    for (int i = 1; i < window.size() && room > 0; i++) {
      Foreseen candidate = window.get(i);
      if (candidate.query() != null
          && !started.containsKey(candidate)
          && window.subList(0, i).stream()
              .noneMatch(earlier -> candidate.footprint().waitsFor(earlier.footprint()))) {
        started.put(candidate, start(candidate));
        room--;
      }
    }
  }

  /** Each running statement has at least one task, whose buffers the heap must hold. */
  private long width(Settings settings) {
    return Math.min(
        settings.get(StageSettings.PARALLEL_JOBS), Math.max(2, parts.engine.memory().mostTasks()));
  }

  private EarlyRun start(Foreseen foreseen) {
    ExpandedStatement statement = foreseen.statement();
    List<String> bound = Objects.requireNonNull(foreseen.query()).bound();
    EarlyRun run = new EarlyRun(statement, output, parts.lifecycle.newScope());
    StatementState state = run.state;
    statement.warnings().forEach(state.warnings::merge);
    SqlDriver driver = parts.driver;
    earlyRuns.start(
        run,
        parts.thread.another(),
        () -> {
          PreparedSql sql = driver.prepare(statement.text(), foreseen.database(), state);
          state.output.analyzed();
          if (!ScriptPreview.boundNames(sql.statement()).equals(bound)) {
            // Another session has redefined a view, so the footprint no longer holds.
            state.turn.await(state.scope);
          }
          state.deliver(driver.execute(sql, state));
        });
    return run;
  }

  @SuppressWarnings("ReferenceEquality") // A script may say the same thing twice.
  private static boolean isOf(Foreseen foreseen, ScriptStatement written) {
    return foreseen.statement().written() == written;
  }

  private static boolean isOfAnotherDay(Foreseen foreseen, EarlyRun run) {
    if (!Objects.requireNonNull(foreseen.query()).readsDate()) {
      return false;
    }
    ZoneId zone = run.state.settings.get(CoreSettings.TIME_ZONE);
    return !LocalDate.ofInstant(run.state.started, zone).equals(LocalDate.now(zone));
  }
}
