package dev.skep.tables.commit;

import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * The locks and the journal that the processes of one warehouse share, in a local directory. Each
 * commit holds a lock on its own id, so a journal entry whose lock is free has lost its process.
 */
public final class CommitLog implements AutoCloseable {
  private final String directory;
  private final LockFile lockFile;
  private final Consumer<byte[]> catalog;

  /**
   * @param catalog makes the edit of a recovered plan, perhaps for the second time
   */
  public CommitLog(Path home, Consumer<byte[]> catalog) {
    this.directory = Locations.local(home.resolve("journal").toString());
    Volume.of(directory, Settings.EMPTY).createDirectories(directory);
    this.lockFile = LockFile.in(home);
    this.catalog = catalog;
  }

  /** An empty set of locks. Locks of different kinds on one resource are unrelated. */
  public Locks locks(String kind, Settings settings, BooleanSupplier cancelled) {
    return new Locks(lockFile, kind, settings, cancelled);
  }

  public Commit begin(Settings settings) {
    while (true) {
      String id = Long.toHexString(new SplittableRandom().nextLong());
      if (lockFile.tryLock(id, false)) {
        return commit(id, settings);
      }
    }
  }

  /**
   * Finishes or undoes what dead processes left. Whoever has just taken locks calls this before
   * looking at what they guard, which is why recovery needs no locks on tables itself.
   *
   * @param needed the resources for whose sake a failure to recover is an error
   */
  public void recover(Set<String> needed, Settings settings) {
    Volume volume = Volume.of(directory, settings);
    List<FileEntry> entries = volume.list(directory);
    if (entries.isEmpty()) {
      return;
    }
    try (Locks turn = locks("recovery", settings, () -> false)) {
      turn.replaceWith(new TreeMap<>(Map.of("the journal", Locks.Mode.EXCLUSIVE)));
      for (FileEntry entry : entries) {
        boolean draft = entry.name().startsWith(".");
        String id = entry.name().substring(draft ? 1 : 0).replaceFirst("\\..*", "");
        if (lockFile.tryLock(id, false)) {
          try (Commit abandoned = commit(id, settings)) {
            abandoned.recover(needed);
            if (draft) {
              volume.delete(entry.path());
            }
          }
        }
      }
    }
  }

  @Override
  public void close() {
    lockFile.close();
  }

  private Commit commit(String id, Settings settings) {
    return new Commit(id, directory, settings, catalog, () -> lockFile.unlock(id));
  }
}
