package dev.skep.session.resume;

import dev.skep.exec.storage.Locations;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.catalog.TableName;
import dev.skep.session.resume.RecordedStatement.Effect;
import dev.skep.tables.commit.PendingMark;
import dev.skep.tables.commit.RecoveryContext;
import dev.skep.tables.warehouse.Receipts;
import dev.skep.tables.warehouse.TemporaryChanges;
import dev.skep.tables.warehouse.Warehouse;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lists a run's statements. Each is on disk, with all before it, before it changes anything. */
final class Recorder implements Receipts, AutoCloseable {
  private final RunStorage storage;
  private final List<RecordedStatement> statements = new ArrayList<>();

  /** Whether the last of the statements is under way. */
  private boolean running;

  private @Nullable PendingMark mark;
  private @Nullable RecordedStatement inPart;
  private Set<TableName> committedTables = Set.of();
  private boolean succeeded;

  Recorder(@Nullable ScriptIdentity identity, @Nullable FinishedValues backfill) {
    this.storage = new RunStorage(identity, backfill);
  }

  boolean canStore() {
    return storage.isPossible();
  }

  /** Empty unless the run resumes, and has work left. */
  synchronized Optional<RunStart> begin(
      boolean resumes, Supplier<Warehouse> warehouse, RecoveryContext context) {
    Optional<RunStart> start = storage.begin(resumes, warehouse, context);
    if (start.isPresent()) {
      ResumePoint point = start.get().point();
      statements.addAll(point.passed());
      inPart = point.committedTables().isEmpty() ? null : point.interrupted();
    }
    return start;
  }

  synchronized boolean isFinished() {
    return storage.wasFinishedBefore();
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
    storage.write(log -> log.outdate(count));
  }

  synchronized void start(RecordedStatement statement, boolean external) {
    statements.add(statement);
    running = true;
    if (external) {
      // A command by itself is no reason to make a warehouse.
      Optional<PendingMark> own = storage.isHomeless() ? Optional.empty() : newMark();
      committing(own.filter(each -> write(each, List.of())).orElse(null), Effect.EXTERNAL);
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
        storage.write(log -> log.store(statements, last));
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
    return storage.newMark();
  }

  @Override
  public synchronized boolean write(PendingMark own, List<String> lines) {
    return storage.write(unused -> own.write(lines));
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
    return storage.keepsTemporaryTables();
  }

  /** Returns the folders that were kept for a later run. */
  synchronized Set<String> succeed() {
    Set<String> kept = storage.succeed(statements);
    succeeded = true;
    return kept;
  }

  synchronized boolean hasSucceeded() {
    return succeeded;
  }

  synchronized void forget() {
    if (succeeded) {
      storage.write(log -> log.file().delete());
    }
  }

  synchronized Account account() {
    return new Account(
        statements.stream()
            .filter(RecordedStatement::isLasting)
            .map(RecordedStatement::label)
            .toList(),
        Optional.ofNullable(inPart).map(RecordedStatement::label),
        storage.isRecording());
  }

  @Override
  public synchronized void close() {
    try {
      if (!succeeded) {
        storage.tidy(
            inPart != null
                || running
                || (storage.keepsTemporaryTables()
                    ? !statements.isEmpty()
                    : statements.stream().anyMatch(RecordedStatement::isLasting)));
      }
    } finally {
      storage.close();
    }
  }

  /** A statement that is repeated for its temporary table is not under way in this sense. */
  private void committing(@Nullable PendingMark own, Effect effect) {
    if (!running) {
      return;
    }
    int last = statements.size() - 1;
    mark = own;
    statements.set(
        last,
        statements.get(last).committing(own == null ? "" : Locations.name(own.path()), effect));
    boolean stored =
        storage.write(
            log -> {
              log.store(statements, last);
              log.file().sync();
            });
    if (!stored && own != null) {
      mark = null;
      own.clear();
    }
  }
}
