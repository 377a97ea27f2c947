package dev.skep.tables.commit;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.Warning;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * One statement's changes to files, from its first staged file to its last deletion. The journal
 * holds up to two files for it:
 *
 * <pre>
 * ID.staged      the private paths, to be deleted whatever happens
 * ID.moving      the plan, while files are being moved: recovery moves them back
 * ID.committed   the same file, renamed once all are in place: recovery finishes the plan
 * </pre>
 */
public final class Commit implements AutoCloseable {
  private static final String STAGED = ".staged";
  private static final String MOVING = ".moving";
  private static final String COMMITTED = ".committed";

  private final String id;
  private final String prefix;
  private final Settings settings;
  private final Volume journal;
  private final Consumer<byte[]> catalog;
  private final Runnable release;
  private final Set<String> staged = new LinkedHashSet<>();
  private boolean unfinished;
  private long steps;

  Commit(
      String id, String directory, Settings settings, Consumer<byte[]> catalog, Runnable release) {
    this.id = id;
    this.prefix = Locations.child(directory, id);
    this.settings = settings;
    this.journal = Volume.of(directory, settings);
    this.catalog = catalog;
    this.release = release;
  }

  /**
   * A hidden directory, not yet created, from which files can be renamed into the location. It lies
   * in the location or else in the nearest directory above it that exists.
   */
  public String stagingDirectory(String location) {
    Volume volume = Volume.of(location, settings);
    String base = location;
    while (!volume.exists(base) && !Locations.parent(base).equals(base)) {
      base = Locations.parent(base);
    }
    if (volume.status(base).filter(entry -> !entry.directory()).isPresent()) {
      throw ErrorCode.INVALID_PATH.raise(base, "it is a file, where a directory is needed");
    }
    String directory = Locations.child(base, ".skep-staging-" + id);
    deleteAtEnd(directory);
    return directory;
  }

  /** Deletes a path when this commit is closed, or by recovery if it never is. */
  public void deleteAtEnd(String path) {
    if (staged.add(path)) {
      List<FileChange> deletions = staged.stream().map(FileChange::delete).toList();
      write(STAGED, new CommitPlan(Set.of(), deletions, new byte[0]));
    }
  }

  /**
   * Carries out a plan whose resources the caller has locked. If this throws, nothing has changed,
   * unless undoing failed as well; then recovery decides.
   *
   * @param editCatalog makes the plan's edit, all or none
   * @param warnings hears of old files that could not be deleted
   */
  public void publish(CommitPlan plan, Runnable editCatalog, Warnings warnings) {
    if (plan.changes().isEmpty()) {
      step(editCatalog);
      return;
    }
    unfinished = true;
    try {
      write(MOVING, plan);
      moveFiles(plan);
      step(() -> rename(MOVING, COMMITTED));
      step(editCatalog);
    } catch (RuntimeException failure) {
      try {
        undo(plan);
      } catch (RuntimeException alsoFailed) {
        throw ErrorCode.COMMIT_FAILED
            .raise(failure.getMessage() + "; the next statement will finish or undo it")
            .causedBy(alsoFailed);
      }
      throw failure;
    }
    finish(plan, warnings);
  }

  /** Clears the staged files, unless recovery still needs them. */
  @Override
  public void close() {
    try {
      if (!unfinished && !staged.isEmpty()) {
        staged.forEach(path -> step(() -> Volume.of(path, settings).delete(path)));
        step(() -> journal.delete(prefix + STAGED));
      }
    } catch (SkepException e) {
      // The outcome stands, and the journal leaves the rest to recovery.
    } finally {
      release.run();
    }
  }

  /** Takes over from a dead process. A failure matters only to those who need its resources. */
  void recover(Set<String> needed) {
    boolean committed = journal.exists(prefix + COMMITTED);
    if (committed || journal.exists(prefix + MOVING)) {
      CommitPlan plan = CommitPlan.read(journal, prefix + (committed ? COMMITTED : MOVING));
      unfinished = true;
      try {
        if (committed) {
          step(() -> catalog.accept(plan.catalogEdit()));
          finish(plan, new Warnings(false));
        } else {
          undo(plan);
        }
      } catch (SkepException e) {
        if (!Collections.disjoint(needed, plan.resources())) {
          throw ErrorCode.COMMIT_FAILED
              .raise(
                  "an interrupted statement on "
                      + plan.resources()
                      + " cannot be recovered: "
                      + e.detail())
              .causedBy(e);
        }
      }
    }
    if (journal.exists(prefix + STAGED)) {
      CommitPlan.read(journal, prefix + STAGED).changes().forEach(each -> staged.add(each.path()));
    }
  }

  private void moveFiles(CommitPlan plan) {
    Set<String> directories = new LinkedHashSet<>();
    for (FileChange change : plan.changes()) {
      if (!change.isDeletion()) {
        step(() -> change.apply(Volume.of(change.path(), settings)));
        boolean moved = change.kind() == FileChange.Kind.MOVE;
        directories.add(Locations.parent(moved ? change.destination() : change.path()));
      }
    }
    directories.forEach(directory -> Volume.of(directory, settings).sync(directory));
  }

  private void undo(CommitPlan plan) {
    if (journal.exists(prefix + COMMITTED)) {
      step(() -> rename(COMMITTED, MOVING));
    }
    for (int i = plan.changes().size() - 1; i >= 0; i--) {
      FileChange change = plan.changes().get(i);
      step(() -> change.undo(Volume.of(change.path(), settings)));
    }
    step(() -> journal.delete(prefix + MOVING));
    unfinished = false;
  }

  /** The statement has taken effect by now, so nothing here may fail it. */
  private void finish(CommitPlan plan, Warnings warnings) {
    for (FileChange change : plan.changes()) {
      if (change.isDeletion()) {
        tidy(() -> change.apply(Volume.of(change.path(), settings)), warnings);
      }
    }
    tidy(
        () -> {
          journal.delete(prefix + COMMITTED);
          journal.sync(Locations.parent(prefix));
          unfinished = false;
        },
        warnings);
  }

  private void tidy(Runnable action, Warnings warnings) {
    try {
      step(action);
    } catch (SkepException e) {
      warnings.merge(new Warning("old files could not be deleted", 1, e.detail()));
    }
  }

  private void write(String state, CommitPlan plan) {
    step(() -> journal.writeDurably(prefix + state, plan.encode()));
  }

  private void rename(String from, String to) {
    journal.rename(prefix + from, prefix + to);
    journal.sync(Locations.parent(prefix));
  }

  /** Everything that changes a file or the catalog passes here, where tests can break it. */
  private void step(Runnable action) {
    steps++;
    long crashAt = settings.get(CommitSettings.CRASH_AT_STEP);
    if ((crashAt > 0 && steps >= crashAt) || steps == settings.get(CommitSettings.FAIL_AT_STEP)) {
      throw ErrorCode.COMMIT_FAILED.raise("step " + steps + " was told to fail");
    }
    action.run();
  }
}
