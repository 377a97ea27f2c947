package dev.skep.session.resume;

import dev.skep.exec.error.SkepException;
import dev.skep.tables.commit.PendingMark;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

  /** By the keys that they list, the marks of backfills that were killed in {@link #forget}. */
  private final Map<RunFile, List<PendingMark>> listed = new HashMap<>();

  private final Set<Path> searchedHomes = new HashSet<>();

  /**
   * The backfill has succeeded, and the next one runs every value. That must take effect with the
   * last deletion, so its mark stands in for the records while they go.
   */
  public synchronized void forget() {
    Map<PendingMark, List<String>> keys = new HashMap<>();
    for (RunFile file : files) {
      keys.computeIfAbsent(file.mark(markName(file)), unused -> new ArrayList<>()).add(file.key());
    }
    keys.forEach(PendingMark::write);
    files.forEach(file -> RunLog.forget(file, record -> !record.backfill().isEmpty()));
    marks.stream().filter(mark -> !keys.containsKey(mark)).forEach(PendingMark::clear);
    keys.keySet().forEach(PendingMark::clear);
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
    PendingMark own = file.mark(markName(file));
    if (marks.add(own)) {
      own.write(List.of());
    }
    file.append(RunRecord.finishedLine(markName(file)));
    files.add(file);
    marks.addAll(listing(file));
  }

  /** Takes over a value that an earlier, unfinished backfill has finished, if it is one. */
  synchronized boolean adopt(RunFile file, Optional<RunRecord> record) {
    Optional<PendingMark> named =
        record
            .map(RunRecord::backfill)
            .filter(name -> !name.isEmpty())
            .map(file::mark)
            .filter(PendingMark::exists);
    boolean finished = record.isPresent() ? named.isPresent() : !listing(file).isEmpty();
    if (finished) {
      named.ifPresent(marks::add);
      marks.addAll(listing(file));
      files.add(file);
    }
    return finished;
  }

  private List<PendingMark> listing(RunFile file) {
    if (searchedHomes.add(file.home())) {
      for (PendingMark mark : file.marks(prefix(file))) {
        for (String key : keysIn(mark)) {
          listed
              .computeIfAbsent(
                  new RunFile(file.home(), file.owner(), key), unused -> new ArrayList<>())
              .add(mark);
        }
      }
    }
    return listed.getOrDefault(file, List.of());
  }

  /** Another backfill may just be ending. */
  private static List<String> keysIn(PendingMark mark) {
    try {
      return mark.lines();
    } catch (SkepException e) {
      if (mark.exists()) {
        throw e;
      }
      return List.of();
    }
  }

  private String markName(RunFile file) {
    return prefix(file) + id + PendingMark.SUFFIX;
  }

  private static String prefix(RunFile file) {
    return "backfill-" + file.owner() + "-";
  }
}
