package dev.skep.session.resume;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.storage.Locations;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.catalog.TableName;
import dev.skep.session.resume.RecordedStatement.Effect;
import dev.skep.tables.commit.PendingMark;
import dev.skep.tables.commit.RecoveryContext;
import dev.skep.tables.warehouse.Receipts;
import dev.skep.tables.warehouse.TemporaryChanges;
import dev.skep.tables.warehouse.Warehouse;
import dev.skep.tables.warehouse.WarehouseSettings;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Writes down a run's statements. Each is on disk, with all before it, before its commit changes
 * anything. A run that was not asked to resume stores nothing until its first commit, and goes on
 * unrecorded if it cannot.
 */
final class Recorder implements Receipts, AutoCloseable {
  private final @Nullable ScriptIdentity identity;
  private final @Nullable FinishedValues backfill;
  private final List<RecordedStatement> statements = new ArrayList<>();

  /** Where the record will be; null once it is open, or given up. */
  private @Nullable RunFile unopened;

  private @Nullable RunLog log;

  /** Null unless this run writes the log. */
  private @Nullable RunRecord record;

  /** Whether the last of the statements is under way. */
  private boolean running;

  private @Nullable PendingMark mark;
  private @Nullable RecordedStatement inPart;
  private Set<TableName> committedTables = Set.of();
  private boolean succeeded;
  private boolean finishedBefore;

  Recorder(@Nullable ScriptIdentity identity, @Nullable FinishedValues backfill) {
    this.identity = identity;
    this.backfill = backfill;
  }

  boolean canStore() {
    return identity != null;
  }

  /** Empty if there was no earlier run to settle. */
  synchronized Optional<RunStart> begin(
      boolean resumes, Supplier<Warehouse> warehouse, RecoveryContext context) {
    if (identity == null) {
      return Optional.empty();
    }
    RunFile own = RunFile.of(WarehouseSettings.catalogDirectory(context.settings()), identity);
    if (!resumes && !own.mayExist(identity.group())) {
      unopened = own;
      return Optional.empty();
    }
    // It refuses settings that point at no catalog, before a folder is made for one.
    Warehouse opened = warehouse.get();
    RunLog held = RunLog.open(own, identity, resumes);
    log = held;
    if (!held.isOwned() && resumes) {
      throw ErrorCode.SCRIPT_RUNNING.raise(identity.name());
    } else if (!held.isOwned()) {
      return Optional.empty();
    }
    Optional<RunRecord> previous = held.previous(resumes);
    finishedBefore =
        resumes
            && backfill != null
            && previous.isPresent()
            && backfill.adopt(held.file(), previous.get());
    if (finishedBefore) {
      return Optional.empty();
    }
    RunStart start = RunStart.of(held, previous, identity, resumes, opened, context);
    record = start.record();
    statements.addAll(start.point().passed());
    inPart = start.point().committedTables().isEmpty() ? null : start.point().interrupted();
    return Optional.of(start);
  }

  synchronized boolean isFinished() {
    return finishedBefore;
  }

  synchronized void relabel(int index, String label) {
    statements.set(index, statements.get(index).labelled(label));
  }

  /**
   * @param count of the last run's statements, those that stay
   * @param tables what the next statement has committed already
   */
  synchronized void goOnAfter(int count, Set<TableName> tables) {
    statements.subList(count, statements.size()).clear();
    committedTables = tables;
    if (log != null) {
      log.outdate(count);
    }
  }

  synchronized void start(RecordedStatement statement, boolean external) {
    statements.add(statement);
    running = true;
    if (external) {
      // A command by itself is no reason to make a warehouse.
      boolean homeless = unopened != null && !Files.isDirectory(unopened.home());
      PendingMark own = homeless ? null : newMark().orElse(null);
      if (own != null) {
        own.write(List.of());
      }
      committing(own, Effect.EXTERNAL);
    }
  }

  synchronized void finish(boolean well) {
    if (!running) {
      return;
    }
    running = false;
    int last = statements.size() - 1;
    RecordedStatement statement = statements.get(last);
    PendingMark own = mark;
    mark = null;
    if (well) {
      inPart = null;
      if (own != null) {
        own.clear();
      } else {
        store(last);
      }
    } else if (own == null || own.exists()) {
      // The file keeps its entry, for the next run to find out how far the commit came.
      inPart = own == null ? inPart : statement;
      statements.set(last, statement.failed());
    }
    committedTables = Set.of();
  }

  @Override
  public synchronized Optional<PendingMark> newMark() {
    RunFile own = unopened;
    if (own != null && identity != null) {
      try {
        RunLog held = RunLog.open(own, identity, false);
        log = held;
        if (held.isOwned()) {
          RunRecord first = RunRecord.begin(identity, false);
          held.replaceWith(first);
          record = first;
        }
      } catch (SkepException e) {
        if (e.code() == ErrorCode.SCRIPT_RUNNING) {
          throw e;
        }
      }
      unopened = null;
    }
    return log == null || record == null ? Optional.empty() : Optional.of(log.file().newMark());
  }

  @Override
  public synchronized void committing(
      @Nullable PendingMark own, AnalyzedStatement statement, TemporaryChanges temporary) {
    committing(own, Effect.of(statement, temporary));
  }

  @Override
  public synchronized Set<TableName> alreadyCommitted() {
    return committedTables;
  }

  @Override
  public synchronized boolean keepsTemporaryTables() {
    return record != null && record.keeps();
  }

  /** Returns the folders that were kept for a later run. */
  synchronized Set<String> succeed() {
    if (record != null && log != null && backfill != null) {
      backfill.add(log.file());
    }
    succeeded = true;
    return record == null ? Set.of() : record.with(statements).keptFolders();
  }

  synchronized boolean hasSucceeded() {
    return succeeded;
  }

  synchronized void forget() {
    if (succeeded && log != null && record != null) {
      log.file().delete();
    }
  }

  synchronized Account account() {
    return new Account(
        statements.stream()
            .filter(RecordedStatement::isLasting)
            .map(RecordedStatement::label)
            .toList(),
        Optional.ofNullable(inPart).map(RecordedStatement::label),
        record != null);
  }

  @Override
  public synchronized void close() {
    unopened = null;
    try (RunLog held = log) {
      if (held != null && record != null && !succeeded) {
        boolean useless =
            inPart == null
                && !running
                && (record.keeps()
                    ? statements.isEmpty()
                    : statements.stream().noneMatch(RecordedStatement::isLasting))
                && held.file().marks().isEmpty();
        if (useless) {
          held.file().delete();
        }
        held.forgetOldRecords();
      }
    } finally {
      log = null;
    }
  }

  /** A statement that is repeated for its temporary table is not under way in this sense. */
  private void committing(@Nullable PendingMark own, Effect effect) {
    if (running) {
      int last = statements.size() - 1;
      mark = own;
      statements.set(
          last,
          statements.get(last).committing(own == null ? "" : Locations.name(own.path()), effect));
      store(last);
      if (log != null && record != null) {
        log.file().sync();
      }
    }
  }

  private void store(int changed) {
    if (log != null && record != null) {
      log.store(statements, changed);
    }
  }
}
