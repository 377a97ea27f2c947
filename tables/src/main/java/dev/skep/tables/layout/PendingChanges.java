package dev.skep.tables.layout;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.tables.files.FileLoad;
import dev.skep.tables.files.FilePlan;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** What a command wants of the catalog and of files, for its transaction to carry out together. */
public final class PendingChanges {
  private final List<CatalogChange> catalogChanges = new ArrayList<>();
  private final List<CatalogChange> imaginedChanges = new ArrayList<>();
  private final List<Consumer<FilePlan>> fileChanges = new ArrayList<>();
  private final List<FileLoad> loads = new ArrayList<>();
  private final List<Runnable> ownCommits = new ArrayList<>();
  private final List<Consumer<TaskEnvironment>> longWork = new ArrayList<>();
  private final BooleanSupplier cancelled;

  public PendingChanges(BooleanSupplier cancelled) {
    this.cancelled = cancelled;
  }

  public void inCatalog(CatalogChange change) {
    catalogChanges.add(change);
  }

  /** The change is planned only when the tables are locked for publishing. */
  public void inFiles(Consumer<FilePlan> change) {
    fileChanges.add(change);
  }

  /** As {@link TableWriter.Staged#commit}, for a layout that commits by itself. */
  public void onItsOwn(Runnable commit) {
    ownCommits.add(commit);
  }

  /** The same, with what it amounts to for a script that is only checked. */
  public void onItsOwn(Runnable commit, CatalogChange imagined) {
    onItsOwn(commit);
    imaginedChanges.add(imagined);
  }

  /** Work that reads data, and is done while queries of the table go on. */
  public void besideReaders(Consumer<TaskEnvironment> work) {
    longWork.add(work);
  }

  public void doLongWork(TaskEnvironment environment) {
    longWork.forEach(work -> work.accept(environment));
  }

  public void load(FileLoad load) {
    loads.add(load);
    fileChanges.add(load::plan);
  }

  /** For work that takes long before it has any change to note. */
  public void checkNotCancelled() {
    if (cancelled.getAsBoolean()) {
      throw ErrorCode.CANCELLED.raise();
    }
  }

  public boolean isEmpty() {
    return catalogChanges.isEmpty() && fileChanges.isEmpty() && ownCommits.isEmpty();
  }

  public List<CatalogChange> catalogChanges() {
    return catalogChanges;
  }

  public List<Runnable> ownCommits() {
    return ownCommits;
  }

  /** Does the slow copying, while readers are still let in. */
  public void stageFiles(FilePlan files) {
    loads.forEach(load -> load.stage(files, cancelled));
  }

  public void planFiles(FilePlan files) {
    fileChanges.forEach(change -> change.accept(files));
  }

  public List<CatalogChange> imaginedChanges() {
    return imaginedChanges;
  }
}
