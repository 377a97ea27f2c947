package dev.skep.exec.storage;

import java.util.List;

/**
 * A volume whose directories are only the beginnings of names. A file appears whole or not at all,
 * but {@link #rename} copies and then deletes, file by file, and a crash can stop it anywhere.
 */
public interface ObjectStore extends Volume {
  /** Every file below a directory, hidden or not, or the file itself. One request lists 1,000. */
  List<FileEntry> objects(String path);

  /** Deletes files, many with each request. Those that are gone already are passed over. */
  void deleteObjects(List<String> paths);
}
