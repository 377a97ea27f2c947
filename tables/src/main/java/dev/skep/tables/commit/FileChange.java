package dev.skep.tables.commit;

import dev.skep.exec.storage.FileEntry;

/**
 * One step of a commit.
 *
 * @param fingerprint of what a {@link Action#MOVE} moves or a {@link Action#REMOVE} removes; empty
 *     for the other actions, and in format 1
 */
public record FileChange(Action action, String path, String destination, String fingerprint) {
  /** The journal stores these by name. */
  public enum Action {
    CREATE_DIRECTORY,
    SET_ASIDE,
    MOVE,
    REMOVE,
    TRASH,
    DELETE,
    DELETE_IF_EMPTY;

    /** The others come after the point of no return. */
    boolean isReversible() {
      return switch (this) {
        case CREATE_DIRECTORY, SET_ASIDE, MOVE -> true;
        case REMOVE, TRASH, DELETE, DELETE_IF_EMPTY -> false;
      };
    }
  }

  /** Nothing may be at the path yet. */
  public static FileChange createDirectory(String path) {
    return new FileChange(Action.CREATE_DIRECTORY, path, "", "");
  }

  /** Renames what is replaced or dropped into a staging directory. */
  public static FileChange setAside(String from, String to) {
    return new FileChange(Action.SET_ASIDE, from, to, "");
  }

  /** Renames to a path that others can see, and where nothing is by then. */
  public static FileChange move(String from, String to, String fingerprint) {
    return new FileChange(Action.MOVE, from, to, fingerprint);
  }

  /**
   * Deletes an old file from an object store. It is in plain sight, so its table is not whole until
   * this is done.
   *
   * @param trash its place in the trash, or empty
   */
  public static FileChange remove(FileEntry file, String trash) {
    return new FileChange(Action.REMOVE, file.path(), trash, stamp(file));
  }

  /** Deletes what marks a directory and those below it in an object store, once no file is left. */
  public static FileChange removeDirectory(String path) {
    return new FileChange(Action.REMOVE, path, "", "");
  }

  /** Tells an object that stays in place from its successors. Stores keep times to the second. */
  static String stamp(FileEntry file) {
    return "object " + file.length() + " " + file.modifiedMillis() / 1000;
  }

  /** Takes what was set aside to its place in the trash. */
  public static FileChange trash(String from, String to) {
    return new FileChange(Action.TRASH, from, to, "");
  }

  /** Only for a path that nobody else uses. */
  public static FileChange delete(String path) {
    return new FileChange(Action.DELETE, path, "", "");
  }

  public static FileChange deleteIfEmpty(String directory) {
    return new FileChange(Action.DELETE_IF_EMPTY, directory, "", "");
  }
}
