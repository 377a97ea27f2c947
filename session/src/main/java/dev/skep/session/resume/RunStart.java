package dev.skep.session.resume;

import dev.skep.exec.storage.Locations;
import dev.skep.tables.commit.PendingMark;
import dev.skep.tables.commit.RecoveryContext;
import dev.skep.tables.warehouse.Settlement;
import dev.skep.tables.warehouse.Warehouse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * How a run begins, once it has settled what its last run left.
 *
 * @param record as the log now has it
 */
record RunStart(RunRecord record, ResumePoint point) {
  /** For a run that does not resume, and has found no record. */
  static RunRecord first(RunLog log, ScriptIdentity identity) {
    RunRecord record = RunRecord.begin(identity, false);
    log.replaceWith(record);
    return record;
  }

  /** Forgets the last run, and so need not wait to learn how far it came. */
  static RunRecord anew(RunLog log, ScriptIdentity identity, Warehouse warehouse) {
    RunLog.ifReadable(log.file())
        .ifPresent(previous -> warehouse.deleteWithSession(previous.keptFolders()));
    RunRecord record = first(log, identity);
    log.file().marks().forEach(PendingMark::clear);
    return record;
  }

  /** Goes on with the last run, if that is unfinished. */
  static RunStart resuming(
      RunLog log,
      Optional<RunRecord> previous,
      ScriptIdentity identity,
      Warehouse warehouse,
      RecoveryContext context) {
    Map<String, Settlement> settlements = new HashMap<>();
    List<PendingMark> marks = log.file().marks();
    for (PendingMark mark : marks) {
      settlements.put(Locations.name(mark.path()), warehouse.settle(mark, context));
    }
    RunRecord record = RunRecord.begin(identity, true);
    ResumePoint point = ResumePoint.START;
    if (previous.isPresent() && previous.get().backfill().isEmpty()) {
      point =
          ResumePoint.of(previous.get(), settlements, ResumeSettings.undecided(context.settings()));
      List<RecordedStatement> statements = new ArrayList<>(point.passed());
      if (!point.committedTables().isEmpty()) {
        statements.add(point.interrupted());
      }
      record = statements.isEmpty() ? record : previous.get().with(statements);
    } else if (previous.isEmpty()) {
      warnOfOtherRuns(log.file(), identity, context);
    }
    if (previous.isPresent()) {
      Set<String> unused = previous.get().keptFolders();
      unused.removeAll(record.keptFolders());
      warehouse.deleteWithSession(unused);
    }
    log.replaceWith(record);
    RecordedStatement inPart = point.committedTables().isEmpty() ? null : point.interrupted();
    marks.stream()
        .filter(mark -> inPart == null || !mark.equals(log.file().mark(inPart.mark())))
        .forEach(PendingMark::clear);
    return new RunStart(record, point);
  }

  /** A value that changes with every attempt would keep a script from ever being resumed. */
  private static void warnOfOtherRuns(
      RunFile own, ScriptIdentity identity, RecoveryContext context) {
    own.stored(identity.group()).stream()
        .flatMap(file -> RunLog.ifReadable(file).stream())
        .filter(other -> other.backfill().isEmpty())
        .findFirst()
        .ifPresent(
            other ->
                context
                    .notes()
                    .accept(
                        "Starting from the beginning: an unfinished run had other values of "
                            + String.join(", ", identity.differences(other.values()))
                            + "."));
  }
}
