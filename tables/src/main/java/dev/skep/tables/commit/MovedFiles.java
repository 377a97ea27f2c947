package dev.skep.tables.commit;

import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.ObjectStores;
import dev.skep.exec.storage.Requests;
import dev.skep.exec.storage.Volume;
import dev.skep.tables.commit.FileChange.Action;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Finds out where a plan's files are now, and changes nothing. Other engines take no locks, so a
 * name proves nothing unless it lies in a staging directory.
 *
 * @param proof whether what is at a path is what a move was to move
 */
record MovedFiles(
    CommitPlan plan, JournalEntry entry, Settings settings, BiPredicate<FileChange, String> proof) {

  static MovedFiles byFingerprint(CommitPlan plan, JournalEntry entry, Settings settings) {
    return new MovedFiles(
        plan,
        entry,
        settings,
        (move, path) ->
            Volume.of(path, settings).fingerprint(path).equals(Optional.of(move.fingerprint())));
  }

  /** The moves to take back. Throws unless all that was set aside can then return to its place. */
  Set<FileChange> toTakeBack() {
    Set<FileChange> made = new HashSet<>();
    for (FileChange move : plan.changes(Action.MOVE)) {
      if (isMade(move)) {
        made.add(move);
      }
    }
    Set<String> vacated = destinations(made);
    Set<String> emptied = vacated.stream().map(Locations::parent).collect(Collectors.toSet());
    for (FileChange old : plan.changes(Action.SET_ASIDE)) {
      boolean taken = exists(old.path()) && !vacated.contains(old.path());
      if (exists(old.destination())) {
        if (taken) {
          throw new ConflictException(old.path() + " has been written since");
        }
      } else if (!taken && emptied.contains(Locations.parent(old.path()))) {
        throw new ConflictException("the former " + old.path() + " is gone");
      }
    }
    return made;
  }

  /**
   * Throws if old files would return to a directory that has got others. Whoever wrote those may
   * have meant to replace all that was there.
   */
  void checkNothingGained(Set<FileChange> takenBack) {
    Set<String> known = destinations(takenBack);
    Set<String> refilled = new HashSet<>();
    for (FileChange old : plan.changes(Action.SET_ASIDE)) {
      known.add(old.path());
      String directory = Locations.parent(old.path());
      if (!refilled.contains(directory) && exists(old.destination())) {
        refilled.add(directory);
      }
    }
    refilled.retainAll(plan.replaced());
    checkHoldOnly(refilled, known);
  }

  /**
   * Throws unless all is as the last move left it.
   *
   * @param drops whether the places that the plan left must still be empty
   */
  void checkInPlace(boolean drops) {
    Set<String> known = new HashSet<>();
    for (FileChange move : plan.changes(Action.MOVE)) {
      if (!proof.test(move, move.destination())) {
        throw changed(move);
      }
      known.add(move.destination());
    }
    checkHoldOnly(plan.replaced(), known);
    for (FileChange change : plan.changes()) {
      boolean left = change.action() == Action.SET_ASIDE || change.action() == Action.MOVE;
      if (drops && left && !known.contains(change.path()) && exists(change.path())) {
        throw new ConflictException(change.path() + " has been written since");
      }
    }
  }

  /** Whether every move lies in an object store, and is made or can still be. */
  boolean canResume() {
    List<FileChange> moves = plan.changes(Action.MOVE);
    if (moves.isEmpty()
        || !plan.changes().stream()
            .filter(change -> !PendingMark.isClearedBy(change))
            .allMatch(change -> ObjectStores.holds(change.path(), settings))) {
      return false;
    }
    try {
      checkHoldOnly(plan.replaced(), destinations(new HashSet<>(moves)));
    } catch (ConflictException e) {
      return false;
    }
    return !Requests.map(moves, settings, this::canResume).contains(false);
  }

  private boolean canResume(FileChange move) {
    boolean atSource = proof.test(move, move.path());
    return exists(move.destination())
        ? proof.test(move, move.destination()) && (atSource || !exists(move.path()))
        : atSource;
  }

  /** Whether anything that the plan set aside, or anything at a place that it filled, remains. */
  boolean anyRemain() {
    return plan.changes(Action.MOVE).stream().anyMatch(this::mayRemain)
        || anySetAside()
        || !unremoved().isEmpty();
  }

  boolean anySetAside() {
    return plan.changes(Action.SET_ASIDE).stream().anyMatch(old -> exists(old.destination()));
  }

  private boolean isMade(FileChange move) {
    boolean sourceExists = exists(move.path());
    if (sourceExists && (isStaged(move) || proof.test(move, move.path()))) {
      // An object store copies, and then deletes.
      return ObjectStores.holds(move.path(), settings) && proof.test(move, move.destination());
    } else if (!mayRemain(move)) {
      return false;
    } else if (!proof.test(move, move.destination())) {
      throw changed(move);
    } else if (sourceExists) {
      throw new ConflictException(move.path() + " has been written since");
    }
    return true;
  }

  /** Whoever removed a whole directory, with the staging directory in it, has replaced the plan. */
  private boolean mayRemain(FileChange move) {
    return exists(move.destination())
        && (!isStaged(move)
            || exists(entry.stagingDirectoryOf(move.path()).orElseThrow())
            || proof.test(move, move.destination()));
  }

  private void checkHoldOnly(Set<String> directories, Set<String> known) {
    plan.changes(Action.CREATE_DIRECTORY).forEach(created -> known.add(created.path()));
    if (!directories.isEmpty()) {
      plan.changes(Action.REMOVE).stream()
          .filter(old -> old.fingerprint().isEmpty())
          .forEach(old -> known.add(old.path()));
      unremoved().forEach(old -> known.add(old.path()));
    }
    for (String directory : directories) {
      for (FileEntry found : Volume.of(directory, settings).list(directory)) {
        String path = Locations.child(directory, found.name());
        if (!Locations.isHidden(found.name()) && !known.contains(path)) {
          throw new ConflictException(path + " has been written since");
        }
      }
    }
  }

  /** The old files in object stores that are still as the plan found them. */
  List<FileChange> unremoved() {
    List<FileChange> files =
        plan.changes(Action.REMOVE).stream().filter(old -> !old.fingerprint().isEmpty()).toList();
    List<Boolean> same = Requests.map(files, settings, this::isUnchanged);
    return IntStream.range(0, files.size()).filter(same::get).mapToObj(files::get).toList();
  }

  private boolean isUnchanged(FileChange removal) {
    return Volume.of(removal.path(), settings)
        .status(removal.path())
        .map(FileChange::stamp)
        .equals(Optional.of(removal.fingerprint()));
  }

  private static ConflictException changed(FileChange move) {
    return new ConflictException(move.destination() + " has been changed or replaced since");
  }

  private static Set<String> destinations(Set<FileChange> moves) {
    return moves.stream()
        .map(FileChange::destination)
        .collect(Collectors.toCollection(HashSet::new));
  }

  private boolean isStaged(FileChange move) {
    return entry.stagingDirectoryOf(move.path()).isPresent();
  }

  private boolean exists(String path) {
    return Volume.of(path, settings).exists(path);
  }
}
