package dev.skep.tables.commit;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.Warning;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.TrashFolder;
import dev.skep.exec.storage.Volume;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.tables.commit.FileChange.Action;
import dev.skep.tables.commit.JournalEntry.State;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * One statement's changes to files, from its first staged file to its last deletion. Each step is
 * in the {@link JournalEntry} before it is taken, so that {@link Recovery} can take over.
 */
public final class Commit implements AutoCloseable {
  static final String NOT_IN_TRASH = "old files could not be moved to the trash, and are deleted";

  private final JournalEntry entry;
  private final Catalog catalog;
  private final Settings settings;
  private final BooleanSupplier abandoned;
  private final Runnable release;
  private final Set<String> staged = new LinkedHashSet<>();
  private Set<String> transaction = Set.of();
  private final AtomicLong steps = new AtomicLong();

  /**
   * @param abandoned whether to stop between two steps, and leave the rest to recovery
   * @param release gives up the lock on the entry's id
   */
  Commit(
      JournalEntry entry,
      Catalog catalog,
      Settings settings,
      BooleanSupplier abandoned,
      Runnable release) {
    this.entry = entry;
    this.catalog = catalog;
    this.settings = settings;
    this.abandoned = abandoned;
    this.release = release;
  }

  /** Names the statement's transaction in a Metastore, for recovery to abort. */
  public void belongsTo(PendingTransaction pending) {
    transaction = Set.of(pending.resource());
    writeStaged();
  }

  /**
   * A hidden directory, not yet created, from which files can be renamed into the location. It lies
   * in the location or else in the nearest directory above it that exists.
   */
  public String stagingDirectory(String location) {
    Volume volume = volume(location);
    String base = location;
    while (!volume.exists(base) && !Locations.parent(base).equals(base)) {
      base = Locations.parent(base);
    }
    if (volume.status(base).filter(found -> !found.directory()).isPresent()) {
      throw ErrorCode.INVALID_PATH.raise(base, "it is a file, where a directory is needed");
    }
    String directory = Locations.child(base, entry.stagingName());
    deleteAtEnd(directory);
    return directory;
  }

  /** Deletes a path when this commit is closed, or by recovery if it never is. */
  public void deleteAtEnd(String path) {
    if (staged.add(path)) {
      writeStaged();
    }
  }

  private void writeStaged() {
    List<FileChange> deletions = staged.stream().map(FileChange::delete).toList();
    CommitPlan list = new CommitPlan(transaction, deletions, Set.of(), List.of(), List.of());
    step(() -> entry.write(State.STAGED, list));
  }

  /**
   * Changes the files and the catalog. If this throws, nothing has changed, unless undoing failed
   * as well or the outcome is in doubt; then recovery decides.
   *
   * @param resources what the caller has locked, and the {@link PendingTransaction} that the edit
   *     commits, if any
   * @param replaced the directories from which the changes set all visible entries aside
   * @param catalogEdit what recovery would have to tell the catalog
   * @param editCatalog makes that edit, all or none
   * @param warnings hears of old files that could not be cleared away
   */
  public void publish(
      Set<String> resources,
      List<FileChange> changes,
      Set<String> replaced,
      List<CatalogChange> catalogEdit,
      Runnable editCatalog,
      Warnings warnings) {
    if (changes.isEmpty()) {
      step(editCatalog);
      return;
    }
    List<CatalogChange> before = CatalogSnapshot.touchedBy(catalogEdit, catalog).asChanges();
    CommitPlan plan = new CommitPlan(resources, changes, replaced, catalogEdit, before);
    try {
      step(() -> entry.write(State.MOVING, plan));
      moveFiles(plan);
      advance(State.MOVING, State.COMMITTED);
      editCatalog(editCatalog);
    } catch (RuntimeException failure) {
      if (failure instanceof SkepException known
          && known.code() == ErrorCode.TRANSACTION_IN_DOUBT) {
        throw failure;
      }
      try {
        if (entry.exists(State.COMMITTED)) {
          advance(State.COMMITTED, State.MOVING);
        }
        undo(plan, MovedFiles.byFingerprint(plan, entry, settings).toTakeBack(), true);
      } catch (RuntimeException alsoFailed) {
        throw ErrorCode.COMMIT_FAILED
            .raise(failure.getMessage() + "; the next statement will finish or undo it")
            .causedBy(alsoFailed);
      }
      throw failure;
    }
    try {
      inStores(plan).remove(/* late= */ false, warnings);
    } catch (SkepException e) {
      throw ErrorCode.COMMIT_FAILED
          .raise(
              e.detail()
                  + "; the statement has taken effect, but other engines still see the files that it"
                  + " replaced. The next statement on its tables will delete them")
          .causedBy(e);
    }
    finish(plan, true, warnings);
  }

  /** Makes the moves that a dead process had left, all of which lie in object stores. */
  void resume(CommitPlan plan) {
    inStores(plan).move(/* again= */ true);
    advance(State.MOVING, State.COMMITTED);
  }

  StoreSteps inStores(CommitPlan plan) {
    return new StoreSteps(plan, entry, settings, this::step);
  }

  /** Clears the staged files, unless recovery still needs them. */
  @Override
  public void close() {
    try {
      if (!(staged.isEmpty() && transaction.isEmpty()) && entry.planState().isEmpty()) {
        discard(staged);
      }
    } catch (SkepException e) {
      // The outcome stands, and the journal leaves the rest to recovery.
    } finally {
      release.run();
    }
  }

  /** Deletes private paths, and the journal's list of them. */
  void discard(Collection<String> paths) {
    paths.forEach(path -> step(() -> volume(path).delete(path)));
    step(() -> entry.delete(State.STAGED));
  }

  /** The mark spares recovery from asking a catalog, which may have moved on, what became of it. */
  void editCatalog(Runnable edit) {
    step(edit);
    try {
      entry.rename(State.COMMITTED, State.APPLIED);
    } catch (SkepException e) {
      // The edit stands, and recovery can tell so by looking.
    }
  }

  /**
   * @param takenBack the moves that were made, and whose files are proved to be the plan's own
   * @param ownsDirectories whether an empty directory that the plan names is still its own
   */
  void undo(CommitPlan plan, Set<FileChange> takenBack, boolean ownsDirectories) {
    StoreSteps stores = inStores(plan);
    stores.takeBack(takenBack);
    for (int i = plan.changes().size() - 1; i >= 0; i--) {
      FileChange change = plan.changes().get(i);
      if (!stores.takes(change) || change.action() == Action.CREATE_DIRECTORY) {
        step(() -> undo(change, takenBack, ownsDirectories));
      }
    }
    // The old files must be back for good before the plan that protects them goes.
    sync(plan.changes(Action.SET_ASIDE).stream().map(FileChange::path).toList());
    step(() -> entry.delete(State.MOVING));
  }

  /** The statement has taken effect by now, so nothing here may fail it. */
  void finish(CommitPlan plan, boolean ownsDirectories, Warnings warnings) {
    try {
      for (FileChange change : plan.changes()) {
        if (PendingMark.isClearedBy(change)) {
          // If this fails the plan stays, for the mark alone would deny the commit.
          step(new PendingMark(change.path())::clear);
        } else if (!change.action().isReversible()
            && change.action() != Action.REMOVE
            && (ownsDirectories || change.action() != Action.DELETE_IF_EMPTY)) {
          step(() -> clearAway(change, warnings));
        }
      }
      step(
          () -> {
            entry.planState().ifPresent(entry::delete);
            entry.sync();
          });
    } catch (SkepException e) {
      warnings.merge(new Warning("old files could not be deleted", 1, e.detail()));
    }
  }

  private void moveFiles(CommitPlan plan) {
    StoreSteps stores = inStores(plan);
    List<FileChange> moves =
        plan.changes().stream()
            .filter(change -> change.action().isReversible() && !stores.takes(change))
            .toList();
    moves.forEach(change -> step(() -> make(change)));
    stores.move(/* again= */ false);
    sync(
        moves.stream()
            .map(change -> change.destination().isEmpty() ? change.path() : change.destination())
            .toList());
  }

  private void make(FileChange change) {
    String path = change.path();
    switch (change.action()) {
      case CREATE_DIRECTORY -> volume(path).createDirectories(path);
      case SET_ASIDE, MOVE -> volume(path).rename(path, change.destination());
      case REMOVE -> throw new IllegalArgumentException("objects are removed together");
      case TRASH -> TrashFolder.put(path, change.destination(), settings);
      case DELETE -> volume(path).delete(path);
      case DELETE_IF_EMPTY -> deleteIfEmpty(path);
    }
  }

  /** Does nothing unless the change was made, provided that all later ones have been undone. */
  private void undo(FileChange change, Set<FileChange> takenBack, boolean ownsDirectories) {
    Volume volume = volume(change.path());
    if (change.action() == Action.CREATE_DIRECTORY && ownsDirectories) {
      deleteIfEmpty(change.path());
    } else if (takenBack.contains(change)
        || (change.action() == Action.SET_ASIDE && volume.exists(change.destination()))) {
      volume.rename(change.destination(), change.path());
    }
  }

  /** As in Hive, what the trash refuses is deleted, here with its staging directory. */
  private void clearAway(FileChange change, Warnings warnings) {
    try {
      make(change);
    } catch (SkepException e) {
      String subject =
          change.action() == Action.TRASH ? NOT_IN_TRASH : "old files could not be deleted";
      warnings.merge(new Warning(subject, 1, e.detail()));
    }
  }

  private void deleteIfEmpty(String directory) {
    Volume volume = volume(directory);
    if (volume.status(directory).filter(FileEntry::directory).isPresent()
        && volume.list(directory).isEmpty()
        && !volume.isMountPoint(directory)) {
      volume.delete(directory);
    }
  }

  /** Makes the names of these paths outlast a crash. */
  private void sync(List<String> paths) {
    paths.stream()
        .map(Locations::parent)
        .distinct()
        .filter(directory -> Locations.isLocal(directory) && volume(directory).exists(directory))
        .forEach(directory -> volume(directory).sync(directory));
  }

  void advance(State from, State to) {
    step(
        () -> {
          entry.rename(from, to);
          entry.sync();
        });
  }

  private Volume volume(String path) {
    return Volume.of(path, settings);
  }

  /** Everything that changes a file or the catalog passes here, where tests can break it. */
  private void step(Runnable action) {
    if (abandoned.getAsBoolean()) {
      throw ErrorCode.CANCELLED.raise();
    }
    long number = steps.incrementAndGet();
    long crashAt = settings.get(CommitSettings.CRASH_AT_STEP);
    if ((crashAt > 0 && number >= crashAt) || number == settings.get(CommitSettings.FAIL_AT_STEP)) {
      throw ErrorCode.COMMIT_FAILED.raise("step " + number + " was told to fail");
    }
    if (number == settings.get(CommitSettings.STALL_AT_STEP)) {
      while (!abandoned.getAsBoolean()) {
        LockSupport.parkNanos(10_000_000);
      }
      throw ErrorCode.CANCELLED.raise();
    }
    action.run();
  }
}
