package dev.skep.session.resume;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Warning;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Settings;
import dev.skep.semantic.catalog.TableName;
import dev.skep.session.resume.ReachedStatement.Kind;
import dev.skep.session.resume.RecordedStatement.Effect;
import dev.skep.tables.commit.RecoveryContext;
import dev.skep.tables.warehouse.Receipts;
import dev.skep.tables.warehouse.WarehouseSettings;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Follows one run of a script, with its start-up scripts, and says which of its statements an
 * earlier run has dealt with. The script's thread calls {@link #reach} and {@link #finish} for each
 * statement in turn.
 */
public final class ScriptProgress implements AutoCloseable {
  /** What to do with a statement. */
  public enum Action {
    RUN,
    /** Run it for what it does to the session. Those after it may yet be skipped. */
    REPEAT,
    SKIP,
    /** The backfill has finished this value before. */
    STOP
  }

  private final ResumedSession session;
  private final Recorder recorder;
  private Warnings warnings = new Warnings(false);
  private int number;
  private boolean begun;
  private boolean refused;
  private boolean resumes;
  private boolean finishedBefore;
  private List<String> warehouseAddress = List.of();
  private @Nullable Settings settings;

  /** Null once the run has caught up with the last one. */
  private @Nullable Replay replay;

  private Predicate<RecordedStatement> rebuilds = statement -> false;
  private @Nullable RunRecord resumed;

  /**
   * @param identity null for a script that cannot be resumed, of which nothing is stored
   * @param backfill null unless the run is for one value of a backfill
   */
  public ScriptProgress(
      @Nullable ScriptIdentity identity,
      @Nullable FinishedValues backfill,
      ResumedSession session) {
    this.session = session;
    this.recorder = new Recorder(identity, backfill);
  }

  public Receipts receipts() {
    return recorder;
  }

  /** If this throws, the script must not go on. */
  public Action reach(ReachedStatement statement, Consumer<String> notes) {
    number++;
    refused = true;
    Action action = decide(statement, notes);
    refused = false;
    return action;
  }

  private Action decide(ReachedStatement statement, Consumer<String> notes) {
    if (statement.kind() == Kind.SESSION) {
      return ofSession();
    }
    BareStatement words = BareStatement.of(statement.text(), statement.kind() == Kind.SQL);
    Optional<String> database = words.usedDatabase();
    boolean wanted = statement.settings().get(ResumeSettings.RESUME);
    boolean ofSession = database.isPresent() || words.changesOnlySession();
    if (!begun && (!ofSession || (wanted && database.isPresent()))) {
      begin(statement.settings(), wanted, notes);
    }
    if (finishedBefore) {
      return Action.STOP;
    } else if (database.isPresent() && replay != null && replay.hasCommitsLeft()) {
      session.enter(database.get());
      return Action.SKIP;
    } else if (ofSession) {
      return ofSession();
    }
    checkCovered(statement.settings(), wanted);
    RecordedStatement reached = RecordedStatement.of(number, statement, words);
    Action action = replay == null ? Action.RUN : catchUp(replay, reached, words, statement, notes);
    if (action == Action.RUN) {
      warnOfClock(words, statement.settings());
      recorder.start(reached, statement.kind() == Kind.EXTERNAL);
    }
    return action;
  }

  public void finish(boolean succeeded) {
    recorder.finish(succeeded);
  }

  /** Those that have come up since the last call. */
  public List<Warning> takeWarnings() {
    List<Warning> all = warnings.list();
    warnings = new Warnings(false);
    return all;
  }

  /** The script has ended well. Throws if it has lost a statement that had committed. */
  public void succeed() {
    if (replay != null && replay.awaitsAnything()) {
      refused = true;
      throw replay.edited("the script no longer has it");
    }
    Set<String> folders = recorder.succeed();
    if (!folders.isEmpty() && settings != null) {
      session.warehouse(settings).deleteWithSession(folders);
    }
  }

  public boolean hasSucceeded() {
    return recorder.hasSucceeded();
  }

  public boolean hasRefused() {
    return refused;
  }

  public boolean wasFinishedBefore() {
    return finishedBefore;
  }

  /** For a script that has failed: which statements have committed, in this run or those before. */
  public Optional<String> account() {
    return begun && !refused && (number > 1 || resumes)
        ? Optional.of(recorder.account().text())
        : Optional.empty();
  }

  /** After {@link #succeed}, lets the next run start anew. It should be a process's last act. */
  public void forget() {
    recorder.forget();
  }

  @Override
  public void close() {
    recorder.close();
  }

  private Action ofSession() {
    return begun && replay == null ? Action.RUN : Action.REPEAT;
  }

  private void begin(Settings first, boolean wanted, Consumer<String> notes) {
    begun = true;
    settings = first;
    resumes = wanted && recorder.canStore();
    warehouseAddress = WarehouseSettings.address(first);
    if (wanted && !resumes) {
      warnings.add("only a script given by -f or -e can be resumed", ResumeSettings.RESUME::key);
    }
    RecoveryContext context = new RecoveryContext(first, session::isCancelled, notes, warnings);
    RunStart start = recorder.begin(resumes, () -> session.warehouse(first), context).orElse(null);
    finishedBefore = recorder.isFinished();
    if (start != null && !start.point().equals(ResumePoint.START)) {
      resumed = start.record();
      replay = new Replay(resumed.script(), start.point());
      if (!resumed.keeps()) {
        rebuilds = TemporaryRebuild.plan(resumed.script(), start.point().passed());
      }
    }
  }

  private void checkCovered(Settings now, boolean wanted) {
    if (wanted && !resumes && recorder.canStore()) {
      throw ErrorCode.UNSUPPORTED.raise(
          "setting skep.resume after a script's first SQL statement or command");
    } else if (resumes && !WarehouseSettings.address(now).equals(warehouseAddress)) {
      throw ErrorCode.UNSUPPORTED.raise("resuming a script that goes on in another warehouse");
    }
  }

  private Action catchUp(
      Replay behind,
      RecordedStatement reached,
      BareStatement words,
      ReachedStatement statement,
      Consumer<String> notes) {
    RecordedStatement known = behind.pass(reached).orElse(null);
    if (known != null) {
      recorder.relabel(behind.position() - 1, reached.label());
      if (rebuilds.test(known)) {
        warnings.add(
            "a temporary table is made again, from its sources as they are now", reached::label);
        return Action.REPEAT;
      } else if (known.isTemporary() && recorder.keepsTemporaryTables()) {
        session.warehouse(statement.settings()).restore(known.effect().temporary());
      }
      return Action.SKIP;
    } else if (!behind.canGoOnWith(reached)) {
      if (statement.kind() == Kind.HARMLESS || words.surelyOnlyReads()) {
        return Action.SKIP;
      }
      throw behind.edited(
          "has been edited since, or its variables or database have changed, or a new statement"
              + " stands before it");
    }
    Set<TableName> lost =
        session.warehouse(statement.settings()).lostTemporaryTables(statement.settings());
    if (!lost.isEmpty()) {
      throw ErrorCode.CANNOT_RESUME.raise(
          behind.script(),
          "the files of the temporary table " + ResumePoint.names(lost) + " have been deleted");
    }
    RecordedStatement interrupted = behind.point().interrupted();
    if (interrupted != null && interrupted.effect().equals(Effect.EXTERNAL)) {
      warnings.add(
          "a command had failed or was interrupted, and what it did is not undone",
          interrupted::label);
    }
    notes.accept("Resuming from " + reached.label() + ".");
    recorder.goOnAfter(behind.position(), behind.point().committedTables());
    replay = null;
    return Action.RUN;
  }

  private void warnOfClock(BareStatement words, Settings now) {
    RunRecord first = resumed;
    if (first != null && words.readsClock()) {
      ZoneId zone = now.get(CoreSettings.TIME_ZONE);
      LocalDate day = LocalDate.ofInstant(first.started(), zone);
      if (!day.equals(LocalDate.now(zone))) {
        warnings.add("a resumed statement sees another date than the run began on", day::toString);
      }
    }
  }
}
