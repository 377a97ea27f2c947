package dev.skep.tables.commit;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Locks in a catalog's folder that outlast statements and sessions, though not their process. */
public final class FolderLocks implements AutoCloseable {
  private final LockFile file;
  private final List<String> held = new ArrayList<>();

  /**
   * @param home which must exist
   */
  public FolderLocks(Path home) {
    file = LockFile.in(home);
  }

  /** Never waits. */
  public boolean tryTake(String name, Locks.Mode mode) {
    boolean taken = file.tryLock(name, mode == Locks.Mode.SHARED);
    if (taken) {
      held.add(name);
    }
    return taken;
  }

  @Override
  public void close() {
    try (file) {
      held.forEach(file::unlock);
    }
  }
}
