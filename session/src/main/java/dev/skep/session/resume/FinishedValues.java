package dev.skep.session.resume;

import dev.skep.tables.commit.PendingMark;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/**
 * The values of a backfill that have succeeded. Their records stay until all have, and count only
 * while the backfill's mark exists, so that one deletion ends them together.
 */
public final class FinishedValues {
  private final String id = Long.toHexString(ThreadLocalRandom.current().nextLong());
  private final Set<PendingMark> marks = new HashSet<>();
  private final Set<RunFile> files = new HashSet<>();

  /** The backfill has succeeded, and the next one runs every value. */
  public synchronized void forget() {
    marks.forEach(PendingMark::clear);
    files.forEach(file -> RunLog.forget(file, record -> !record.backfill().isEmpty()));
  }

  /**
   * Clears the marks of the user's backfills whose records have all been replaced or have expired.
   *
   * @param limit spares those made since, whose first record may be on its way
   */
  static void forgetUnused(RunFile any, long limit) {
    Set<PendingMark> old = new HashSet<>(any.marks(prefix(any)));
    old.removeIf(mark -> !any.isUntouchedSince(mark.path(), limit));
    if (!old.isEmpty()) {
      for (RunFile file : any.stored("")) {
        RunLog.ifReadable(file).ifPresent(record -> old.remove(file.mark(record.backfill())));
      }
      old.forEach(PendingMark::clear);
    }
  }

  synchronized void add(RunFile file) {
    String markName = prefix(file) + id + PendingMark.SUFFIX;
    if (marks.add(file.mark(markName))) {
      file.mark(markName).write(List.of());
    }
    file.append(RunRecord.finishedLine(markName));
    files.add(file);
  }

  /** Takes over a value that an earlier, unfinished backfill has finished, if it is one. */
  synchronized boolean adopt(RunFile file, RunRecord record) {
    if (record.backfill().isEmpty() || !file.mark(record.backfill()).exists()) {
      return false;
    }
    marks.add(file.mark(record.backfill()));
    files.add(file);
    return true;
  }

  private static String prefix(RunFile file) {
    return "backfill-" + file.owner() + "-";
  }
}
