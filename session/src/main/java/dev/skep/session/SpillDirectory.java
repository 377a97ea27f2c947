package dev.skep.session;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileErrors;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A statement's private folder on the local disk, made when the first operator spills. A lock on a
 * file in it lasts as long as the process, so a later run can tell what a killed one left.
 */
public final class SpillDirectory implements Supplier<Path>, AutoCloseable {
  private static final String PREFIX = "skep-spill-";
  private static final String LOCK = "lock";

  private final Settings settings;
  private @Nullable Path directory;
  private @Nullable FileChannel lock;
  private boolean closed;

  public SpillDirectory(Settings settings) {
    this.settings = settings;
  }

  @Override
  public synchronized Path get() {
    if (closed) {
      throw ErrorCode.CANCELLED.raise();
    }
    if (directory == null) {
      String chosen = settings.get(CoreSettings.LOCAL_SCRATCH_DIRECTORY);
      Path parent =
          Locations.toLocalPath(chosen.isBlank() ? System.getProperty("java.io.tmpdir") : chosen);
      try {
        directory = create(Files.createDirectories(parent.toAbsolutePath()).toRealPath());
      } catch (IOException e) {
        throw FileErrors.unwritable(parent.toString(), e);
      }
    }
    return directory;
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (directory != null && lock != null) {
      try (FileChannel unused = lock) {
        delete(directory);
      } catch (IOException e) {
        throw FileErrors.unwritable(directory.toString(), e);
      }
    }
  }

  private Path create(Path parent) throws IOException {
    String own = ownPrefix();
    Path made = Files.createTempDirectory(parent, own);
    // The file gets its name only once it is locked.
    Path unlocked = Files.createFile(made.resolve("new-" + LOCK));
    lock = FileChannel.open(unlocked, StandardOpenOption.WRITE);
    lock.tryLock();
    Files.move(unlocked, made.resolve(LOCK));
    try (DirectoryStream<Path> others = Files.newDirectoryStream(parent, PREFIX + "*")) {
      for (Path other : others) {
        if (!other.getFileName().toString().startsWith(own)) {
          deleteIfAbandoned(other, made);
        }
      }
    }
    return made;
  }

  /**
   * Closing any channel to a file drops all of a process's locks on it, so it must not try its own
   * folders. The id alone would not tell them: in a container each run has the same.
   */
  private static String ownPrefix() {
    ProcessHandle process = ProcessHandle.current();
    long started = process.info().startInstant().map(Instant::toEpochMilli).orElse(0L);
    return PREFIX + process.pid() + "-" + started + "-";
  }

  private static void deleteIfAbandoned(Path other, Path own) {
    try (FileChannel channel = FileChannel.open(other.resolve(LOCK), StandardOpenOption.WRITE)) {
      if (Files.getOwner(other, LinkOption.NOFOLLOW_LINKS).equals(Files.getOwner(own))
          && channel.tryLock() != null) {
        delete(other);
      }
    } catch (IOException | SkepException | OverlappingFileLockException e) {
      // It is another user's, or someone else is removing it right now.
    }
  }

  private static void delete(Path folder) {
    String location = Locations.local(folder.toString());
    Volume.of(location, Settings.EMPTY).delete(location);
  }
}
