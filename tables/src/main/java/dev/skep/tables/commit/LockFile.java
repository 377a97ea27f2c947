package dev.skep.tables.commit;

import dev.skep.exec.storage.FileErrors;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * Named locks that the operating system frees when their process dies. A name is one byte of an
 * empty file, chosen by its hash. Closing any channel of a file drops all of the process's locks on
 * it, so sessions share one instance per file, which also counts their shared holds.
 */
final class LockFile implements AutoCloseable {
  private static final Map<Path, LockFile> OPEN = new HashMap<>();

  private final Path path;
  private final FileChannel channel;
  private final Map<Long, Hold> holds = new HashMap<>();
  private int users;

  private record Hold(FileLock lock, int holders) {}

  private LockFile(Path path) throws IOException {
    this.path = path;
    this.channel =
        FileChannel.open(
            path, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
  }

  static LockFile in(Path directory) {
    try {
      Path path = directory.toRealPath().resolve("locks");
      synchronized (OPEN) {
        LockFile file = OPEN.containsKey(path) ? OPEN.get(path) : new LockFile(path);
        OPEN.put(path, file);
        file.users++;
        return file;
      }
    } catch (IOException e) {
      throw FileErrors.unwritable(directory.toString(), e);
    }
  }

  synchronized boolean tryLock(String name, boolean shared) {
    long position = position(name);
    Hold hold = holds.get(position);
    if (hold != null) {
      boolean joins = shared && hold.lock().isShared();
      if (joins) {
        holds.put(position, new Hold(hold.lock(), hold.holders() + 1));
      }
      return joins;
    }
    try {
      FileLock lock = channel.tryLock(position, 1, shared);
      if (lock != null) {
        holds.put(position, new Hold(lock, 1));
      }
      return lock != null;
    } catch (IOException e) {
      throw FileErrors.unwritable(path.toString(), e);
    }
  }

  synchronized void unlock(String name) {
    long position = position(name);
    Hold hold = Objects.requireNonNull(holds.remove(position), name);
    if (hold.holders() > 1) {
      holds.put(position, new Hold(hold.lock(), hold.holders() - 1));
      return;
    }
    try {
      hold.lock().release();
    } catch (IOException e) {
      throw FileErrors.unwritable(path.toString(), e);
    }
  }

  @Override
  public void close() {
    synchronized (OPEN) {
      if (--users == 0) {
        OPEN.remove(path);
        try {
          channel.close();
        } catch (IOException e) {
          throw FileErrors.unwritable(path.toString(), e);
        }
      }
    }
  }

  /** FNV-1a, cut to 62 bits. Processes of different versions must agree on it. */
  private static long position(String name) {
    long hash = 0xcbf29ce484222325L;
    for (int i = 0; i < name.length(); i++) {
      hash = (hash ^ name.charAt(i)) * 0x100000001b3L;
    }
    return hash & (Long.MAX_VALUE >> 1);
  }
}
