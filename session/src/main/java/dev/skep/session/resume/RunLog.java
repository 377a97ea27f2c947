package dev.skep.session.resume;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.tables.commit.FolderLocks;
import dev.skep.tables.commit.Locks.Mode;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * One run's hold on its record. A run that may resume excludes all others of its identity. Runs
 * that may not go side by side, and only the first of them is recorded.
 */
final class RunLog implements AutoCloseable {
  /** Nobody has asked for such a record, and scripts that failed for good would heap them up. */
  private static final Duration UNASKED_RECORDS_LAST = Duration.ofDays(30);

  private final FolderLocks locks;
  private final RunFile file;
  private final boolean owned;

  /** How many of the run's statements the file has. */
  private int stored;

  private RunLog(FolderLocks locks, RunFile file, boolean owned) {
    this.locks = locks;
    this.file = file;
    this.owned = owned;
  }

  static RunLog open(RunFile own, ScriptIdentity identity, boolean alone) {
    own.createFolders();
    FolderLocks locks = new FolderLocks(own.home());
    try {
      enter(locks, own, identity, alone);
      RunFile file =
          own.stored(identity.group()).stream()
              .filter(each -> each.equals(own) || isSameRun(each, identity))
              .max(Comparator.comparing(own::equals))
              .orElse(own);
      if (!file.equals(own)) {
        enter(locks, file, identity, alone);
      }
      return new RunLog(locks, file, locks.tryTake(writerLock(file), Mode.EXCLUSIVE));
    } catch (RuntimeException e) {
      locks.close();
      throw e;
    }
  }

  /** Deletes a record that passes the test, unless a run has it. */
  static void forget(RunFile file, Predicate<RunRecord> test) {
    try (FolderLocks locks = new FolderLocks(file.home())) {
      if (locks.tryTake(writerLock(file), Mode.EXCLUSIVE) && file.read().filter(test).isPresent()) {
        file.delete();
      }
    } catch (SkepException unreadable) {
      // It is for the run that it belongs to to complain.
    }
  }

  RunFile file() {
    return file;
  }

  /** False if another run is writing the record. */
  boolean isOwned() {
    return owned;
  }

  void replaceWith(RunRecord record) {
    file.write(record);
    stored = record.statements().size();
  }

  /**
   * Adds what the file lacks.
   *
   * @param changed the first statement that may differ from what the file has
   */
  void store(List<RecordedStatement> statements, int changed) {
    StringBuilder lines = new StringBuilder();
    for (int i = Math.min(stored, changed); i < statements.size(); i++) {
      lines.append(RunRecord.lineOf(i, statements.get(i)));
    }
    file.append(lines.toString());
    stored = statements.size();
  }

  /** The statements from this index on are to be written anew. */
  void outdate(int index) {
    stored = Math.min(stored, index);
  }

  void forgetOldRecords() {
    long limit = System.currentTimeMillis() - UNASKED_RECORDS_LAST.toMillis();
    for (RunFile other : file.stored("")) {
      if (other.isUntouchedSince(limit)) {
        forget(other, record -> !record.keeps());
      }
    }
    FinishedValues.forgetUnused(file, limit);
  }

  @Override
  public void close() {
    locks.close();
  }

  static Optional<RunRecord> ifReadable(RunFile file) {
    try {
      return file.read();
    } catch (SkepException unreadable) {
      return Optional.empty();
    }
  }

  private static boolean isSameRun(RunFile other, ScriptIdentity identity) {
    return ifReadable(other)
        .filter(record -> identity.differences(record.values()).isEmpty())
        .isPresent();
  }

  private static void enter(
      FolderLocks locks, RunFile file, ScriptIdentity identity, boolean alone) {
    if (!locks.tryTake("run " + file.key(), alone ? Mode.EXCLUSIVE : Mode.SHARED)) {
      throw ErrorCode.SCRIPT_RUNNING.raise(identity.name());
    }
  }

  private static String writerLock(RunFile file) {
    return "record " + file.owner() + " " + file.key();
  }
}
