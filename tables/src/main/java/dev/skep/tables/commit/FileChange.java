package dev.skep.tables.commit;

import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.Volume;

/**
 * One step of a commit. Creations and moves come before the point of no return and can be undone;
 * deletions come after it.
 */
public record FileChange(Kind kind, String path, String destination) {
  /** The journal stores these by name. */
  public enum Kind {
    CREATE_DIRECTORY,
    MOVE,
    DELETE,
    DELETE_IF_EMPTY
  }

  /** Nothing may be at the path yet. */
  public static FileChange createDirectory(String path) {
    return new FileChange(Kind.CREATE_DIRECTORY, path, "");
  }

  /** Within one volume, to a path where nothing is by then. */
  public static FileChange move(String from, String to) {
    return new FileChange(Kind.MOVE, from, to);
  }

  public static FileChange delete(String path) {
    return new FileChange(Kind.DELETE, path, "");
  }

  public static FileChange deleteIfEmpty(String directory) {
    return new FileChange(Kind.DELETE_IF_EMPTY, directory, "");
  }

  boolean isDeletion() {
    return kind == Kind.DELETE || kind == Kind.DELETE_IF_EMPTY;
  }

  void apply(Volume volume) {
    switch (kind) {
      case CREATE_DIRECTORY -> volume.createDirectories(path);
      case MOVE -> volume.rename(path, destination);
      case DELETE -> volume.delete(path);
      case DELETE_IF_EMPTY -> deleteIfEmpty(volume);
    }
  }

  /** Does nothing unless the change was made, provided that all later ones have been undone. */
  void undo(Volume volume) {
    if (kind == Kind.CREATE_DIRECTORY) {
      deleteIfEmpty(volume);
    } else if (kind == Kind.MOVE && !volume.exists(path) && volume.exists(destination)) {
      volume.rename(destination, path);
    }
  }

  private void deleteIfEmpty(Volume volume) {
    if (volume.status(path).filter(FileEntry::directory).isPresent()
        && volume.list(path).isEmpty()) {
      volume.delete(path);
    }
  }
}
