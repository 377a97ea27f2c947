package dev.skep.compiler.statistics;

import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.type.Field;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The summaries of the files that an engine's statements have lately used. */
public final class FileSummaries {
  private static final int MAX_FILES = 512;

  /** A file by its path, length and modification time, and the way in which it is read. */
  record Key(FileEntry file, StorageFormat format, List<Field> schema) {}

  /** In order of use. */
  private final Map<Key, FileSummary> recent = new LinkedHashMap<>(64, 0.75f, true);

  synchronized @Nullable FileSummary find(Key key) {
    return recent.get(key);
  }

  synchronized void keep(Key key, FileSummary summary) {
    recent.put(key, summary);
    if (recent.size() > MAX_FILES) {
      recent.remove(recent.keySet().iterator().next());
    }
  }
}
