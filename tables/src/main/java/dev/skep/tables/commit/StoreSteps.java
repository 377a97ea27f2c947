package dev.skep.tables.commit;

import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.Warning;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.ObjectStore;
import dev.skep.exec.storage.ObjectStores;
import dev.skep.exec.storage.Requests;
import dev.skep.exec.storage.TrashFolder;
import dev.skep.tables.commit.FileChange.Action;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Takes those steps of a plan that lie in object stores. Each is about one file, and none depends
 * on another of its kind, so they are sent side by side.
 *
 * @param step through which everything passes that changes a file
 */
record StoreSteps(CommitPlan plan, JournalEntry entry, Settings settings, Consumer<Runnable> step) {
  boolean takes(FileChange change) {
    return ObjectStores.holds(change.path(), settings);
  }

  /**
   * @param again whether some may have been made, or half made, already
   */
  void move(boolean again) {
    forEach(
        own(Action.CREATE_DIRECTORY),
        change -> store(change.path()).createDirectories(change.path()));
    forEach(
        own(Action.MOVE),
        move -> {
          if (again && store(move.path()).exists(move.destination())) {
            store(move.path()).delete(move.path());
          } else {
            store(move.path()).rename(move.path(), move.destination());
          }
        });
  }

  /** A staged file need not go back, nor one whose original is still there. */
  void takeBack(Set<FileChange> made) {
    forEach(
        own(Action.MOVE).stream().filter(made::contains).toList(),
        move -> {
          ObjectStore store = store(move.path());
          if (entry.stagingDirectoryOf(move.path()).isPresent() || store.exists(move.path())) {
            store.delete(move.destination());
          } else {
            store.rename(move.destination(), move.path());
          }
        });
  }

  /**
   * @param late whether the locks were given up since the plan was made
   */
  void remove(boolean late, Warnings warnings) {
    List<FileChange> files =
        late ? MovedFiles.byFingerprint(plan, entry, settings).unremoved() : removals(false);
    List<FileChange> trashed = files.stream().filter(old -> !old.destination().isEmpty()).toList();
    Requests.map(trashed, settings, this::toTrash)
        .forEach(failure -> failure.ifPresent(warnings::merge));
    files.stream()
        .map(FileChange::path)
        .collect(Collectors.groupingBy(Locations::root))
        .forEach((root, paths) -> step.accept(() -> store(paths.get(0)).deleteObjects(paths)));
    forEach(
        removals(true),
        directory -> {
          if (store(directory.path()).objects(directory.path()).isEmpty()) {
            store(directory.path()).delete(directory.path());
          }
        });
    // A directory that no object marks would have vanished with its last file.
    Set<String> emptied =
        files.stream().map(old -> Locations.parent(old.path())).collect(Collectors.toSet());
    own(Action.MOVE).forEach(move -> emptied.remove(Locations.parent(move.destination())));
    emptied.retainAll(plan.replaced());
    forEach(List.copyOf(emptied), directory -> store(directory).createDirectories(directory));
  }

  /** As in Hive, what the trash refuses is deleted. */
  private Optional<Warning> toTrash(FileChange old) {
    List<Warning> failures = new ArrayList<>();
    step.accept(
        () -> {
          try {
            TrashFolder.put(old.path(), old.destination(), settings);
          } catch (SkepException e) {
            failures.add(new Warning(Commit.NOT_IN_TRASH, 1, e.detail()));
          }
        });
    return failures.stream().findFirst();
  }

  private List<FileChange> removals(boolean ofDirectories) {
    return plan.changes(Action.REMOVE).stream()
        .filter(old -> old.fingerprint().isEmpty() == ofDirectories)
        .toList();
  }

  private List<FileChange> own(Action action) {
    return plan.changes(action).stream().filter(this::takes).toList();
  }

  private <T> void forEach(List<T> items, Consumer<T> action) {
    Requests.forEach(items, settings, item -> step.accept(() -> action.accept(item)));
  }

  private ObjectStore store(String path) {
    return ObjectStores.of(path, settings);
  }
}
