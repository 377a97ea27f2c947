package dev.skep.exec.storage;

import java.io.Serializable;

/**
 * A file or directory as it was listed.
 *
 * @param path an absolute path or URI, as Hadoop spells them
 */
public record FileEntry(String path, long length, long modifiedMillis, boolean directory)
    implements Serializable {

  public FileEntry(String path, long length, long modifiedMillis) {
    this(path, length, modifiedMillis, false);
  }

  public String name() {
    return Locations.name(path);
  }
}
