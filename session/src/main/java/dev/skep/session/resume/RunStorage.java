package dev.skep.session.resume;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.tables.commit.PendingMark;
import dev.skep.tables.commit.RecoveryContext;
import dev.skep.tables.warehouse.Warehouse;
import dev.skep.tables.warehouse.WarehouseSettings;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Whether and where one run is stored. A run that was not asked to resume stores nothing until its
 * first commit, and goes on unrecorded once it cannot. Its {@link Recorder} guards it.
 */
final class RunStorage {
  private final @Nullable ScriptIdentity identity;
  private final @Nullable FinishedValues backfill;

  /** Where the record will be; null once it is open, or given up. */
  private @Nullable RunFile unopened;

  private @Nullable RunLog log;

  /** Null unless this run writes the log. */
  private @Nullable RunRecord record;

  private boolean resumes;
  private boolean finishedBefore;

  RunStorage(@Nullable ScriptIdentity identity, @Nullable FinishedValues backfill) {
    this.identity = identity;
    this.backfill = backfill;
  }

  boolean isPossible() {
    return identity != null;
  }

  boolean isRecording() {
    return record != null;
  }

  boolean wasFinishedBefore() {
    return finishedBefore;
  }

  boolean keepsTemporaryTables() {
    return record != null && record.keeps();
  }

  /** Whether a record would make the catalog's folder. */
  boolean isHomeless() {
    return unopened != null && !Files.isDirectory(unopened.home());
  }

  /** Empty unless the run resumes, and has work left. */
  Optional<RunStart> begin(boolean wanted, Supplier<Warehouse> warehouse, RecoveryContext context) {
    ScriptIdentity known = identity;
    if (known == null) {
      return Optional.empty();
    }
    resumes = wanted;
    RunFile own = RunFile.of(WarehouseSettings.catalogDirectory(context.settings()), known);
    if (!resumes && !own.mayExist(known.group())) {
      unopened = own;
      return Optional.empty();
    }
    // It refuses settings that point at no catalog, before a folder is made for one.
    Warehouse opened = warehouse.get();
    if (!resumes) {
      open(own, known, held -> RunStart.anew(held, known, opened));
      return Optional.empty();
    }
    RunLog held = RunLog.open(own, known, true);
    log = held;
    if (!held.isOwned()) {
      throw ErrorCode.SCRIPT_RUNNING.raise(known.name());
    }
    Optional<RunRecord> previous = held.file().read();
    finishedBefore = backfill != null && backfill.adopt(held.file(), previous);
    if (finishedBefore) {
      return Optional.empty();
    }
    RunStart start = RunStart.resuming(held, previous, known, opened, context);
    record = start.record();
    return Optional.of(start);
  }

  Optional<PendingMark> newMark() {
    RunFile own = unopened;
    ScriptIdentity known = identity;
    if (own != null && known != null) {
      open(own, known, held -> RunStart.first(held, known));
      unopened = null;
    }
    return log == null || record == null ? Optional.empty() : Optional.of(log.file().newMark());
  }

  /** Returns false if the run is not, or no longer, recorded. */
  boolean write(Consumer<RunLog> step) {
    RunLog held = log;
    return held != null && record != null && attempt(() -> step.accept(held));
  }

  /** Returns the folders that were kept for a later run. */
  Set<String> succeed(List<RecordedStatement> statements) {
    FinishedValues values = backfill;
    if (values != null) {
      write(held -> values.add(held.file()));
    }
    return record == null ? Set.of() : record.with(statements).keptFolders();
  }

  /** After a failure, keeps the record if it is useful or a commit is unsettled. */
  void tidy(boolean useful) {
    write(
        held -> {
          if (!useful && held.file().marks().isEmpty()) {
            held.file().delete();
          }
          held.forgetOldRecords();
        });
  }

  void close() {
    unopened = null;
    try (RunLog unused = log) {
      log = null;
    }
  }

  private void open(RunFile own, ScriptIdentity known, Function<RunLog, RunRecord> starter) {
    attempt(
        () -> {
          RunLog held = RunLog.open(own, known, false);
          log = held;
          if (held.isOwned()) {
            record = starter.apply(held);
          }
        });
  }

  private boolean attempt(Runnable step) {
    try {
      step.run();
      return true;
    } catch (SkepException e) {
      if (resumes || e.code() == ErrorCode.SCRIPT_RUNNING) {
        throw e;
      }
      // If the record stayed, a later run would go on from a place that this one has left behind.
      if (log != null && log.isOwned() && Files.exists(log.file().path())) {
        log.file().delete();
      }
      record = null;
      return false;
    }
  }
}
