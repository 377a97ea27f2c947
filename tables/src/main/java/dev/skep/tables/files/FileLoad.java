package dev.skep.tables.files;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.Locations;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** The files of one LOAD DATA. They are renamed into place where that is possible, else copied. */
public final class FileLoad {
  private final List<FileEntry> sources;
  private final String location;
  private final boolean overwrite;
  private final Disposal disposal;
  private final boolean keepSources;
  private final Map<FileEntry, String> names = new HashMap<>();
  private final Map<FileEntry, String> copies = new HashMap<>();

  public FileLoad(
      List<FileEntry> sources,
      String location,
      boolean overwrite,
      Disposal disposal,
      boolean keepSources) {
    this.sources = sources;
    this.location = location;
    this.overwrite = overwrite;
    this.disposal = disposal;
    this.keepSources = keepSources;
  }

  /** Gives the files other names than their own. */
  public FileLoad named(Map<FileEntry, String> newNames) {
    names.putAll(newNames);
    return this;
  }

  public void stage(FilePlan files, BooleanSupplier cancelled) {
    for (FileEntry source : sources) {
      if (cancelled.getAsBoolean()) {
        throw ErrorCode.CANCELLED.raise();
      }
      if (keepSources || isReplaced(source) || !files.canRename(source.path(), location)) {
        copies.put(source, files.stageCopy(source.path(), location));
      }
    }
  }

  public void plan(FilePlan files) {
    files.createDirectory(location);
    if (overwrite) {
      files.clear(location, disposal);
    }
    for (FileEntry source : sources) {
      files.add(
          copies.getOrDefault(source, source.path()),
          location,
          names.getOrDefault(source, source.name()));
      if (copies.containsKey(source) && !keepSources && !isReplaced(source)) {
        files.delete(source.path(), Disposal.PURGE);
      }
    }
  }

  private boolean isReplaced(FileEntry source) {
    return overwrite && Locations.isWithin(source.path(), location);
  }
}
