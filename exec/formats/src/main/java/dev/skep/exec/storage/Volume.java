package dev.skep.exec.storage;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.setting.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * A file system. Paths are strings, spelt as {@link Locations} says. A failure is a {@code
 * SkepException} that names the path; only the streams throw {@code IOException}.
 */
public interface Volume {
  /** The volume that holds a path. No Hadoop class is loaded for a local one. */
  static Volume of(String path, Settings settings) {
    String qualified = Locations.qualify(path, settings);
    return Locations.isLocal(qualified)
        ? LocalVolume.INSTANCE
        : HadoopVolume.of(qualified, settings);
  }

  /** Empty if nothing is there. Links are followed. */
  Optional<FileEntry> status(String path);

  /** All that a directory holds, hidden or not, by name; nothing if it does not exist. */
  List<FileEntry> list(String directory);

  /** What matches a pattern with {@code * ? [a-z] {a,b}} in any of its parts, by name. */
  List<FileEntry> glob(String pattern);

  InputFile open(String path);

  /** Opens a file that has been listed, to read it mostly forwards. */
  default InputFile open(FileEntry file) {
    return open(file.path());
  }

  /** Opens a file that has been listed, for one thread to read parts of it. */
  default InputFile openRanges(FileEntry file) {
    return open(file);
  }

  /** Creates or replaces a file, and the directories above it. The stream is not buffered. */
  OutputStream create(String path);

  /** Creates a file that nobody has created before; false if it exists. */
  boolean createExclusively(String path, byte[] contents);

  /** Creates or replaces a small file at one stroke, so that it outlasts a crash. */
  void writeDurably(String path, byte[] contents);

  /** Makes a closed file's contents, or a directory's names, outlast a crash. */
  void sync(String path);

  /**
   * Moves a file or directory to a path of this volume where nothing is yet, creating the
   * directories above it.
   */
  void rename(String from, String to);

  /** Removes a file, or a directory with all that it holds; false if nothing was there. */
  boolean delete(String path);

  void createDirectories(String path);

  /** Like {@link #createDirectories}, but only their owner may enter those that are new. */
  void createPrivateDirectories(String path);

  /**
   * Equal for two directories, which need not exist, if a rename can take an entry from one to the
   * other. Devices, viewfs mounts and encryption zones each have their own.
   */
  String renameScope(String directory);

  /** Whether another file system begins here, so that the path cannot be renamed or deleted. */
  boolean isMountPoint(String path);

  /**
   * What tells a file or directory from any other that takes its name, and from itself once it is
   * changed. A rename keeps it. Empty if nothing is there.
   */
  Optional<String> fingerprint(String path);

  default boolean exists(String path) {
    return status(path).isPresent();
  }

  /**
   * The files that a table at this path consists of, by name: all below it but the hidden ones, or
   * the path itself if it is a file.
   */
  default List<FileEntry> dataFiles(String path) {
    List<FileEntry> files = new ArrayList<>();
    status(path).ifPresent(entry -> collect(entry, files));
    return files;
  }

  default byte[] readAll(String path) {
    try (InputFile file = open(path)) {
      return file.stream(0).readAllBytes();
    } catch (IOException e) {
      throw FileErrors.unreadable(path, e);
    }
  }

  /** Copies one file to a path of any volume. */
  default void copy(String from, Volume target, String to) {
    copy(from, target, to, () -> false);
  }

  /** Copies a file, or a directory with all that it holds, so that the copy outlasts a crash. */
  default void copyTree(FileEntry from, Volume target, String to, BooleanSupplier cancelled) {
    if (from.directory()) {
      target.createDirectories(to);
      for (FileEntry child : list(from.path())) {
        copyTree(child, target, Locations.child(to, child.name()), cancelled);
      }
    } else {
      copy(from.path(), target, to, cancelled);
    }
    target.sync(to);
  }

  private void copy(String from, Volume target, String to, BooleanSupplier cancelled) {
    try (InputFile file = open(from);
        OutputStream out = target.create(to)) {
      InputStream in = file.stream(0);
      byte[] buffer = new byte[1 << 16];
      for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
        if (cancelled.getAsBoolean()) {
          throw ErrorCode.CANCELLED.raise();
        }
        out.write(buffer, 0, length);
      }
    } catch (IOException e) {
      throw FileErrors.unwritable(to, e);
    }
  }

  private void collect(FileEntry entry, List<FileEntry> files) {
    if (!entry.directory()) {
      files.add(entry);
      return;
    }
    for (FileEntry child : list(entry.path())) {
      if (!Locations.isHidden(child.name())) {
        collect(child, files);
      }
    }
  }
}
