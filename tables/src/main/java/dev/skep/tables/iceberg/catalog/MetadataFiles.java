package dev.skep.tables.iceberg.catalog;

import dev.skep.exec.storage.FileEntry;
import java.lang.ref.SoftReference;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;

/** The metadata files that a session has parsed lately. None changes once it is written. */
final class MetadataFiles {
  private static final int MOST_KEPT = 64;

  /** By size and time too, because a table that is made anew may use a name again. */
  private final Map<FileEntry, SoftReference<TableMetadata>> parsed =
      new LinkedHashMap<>(MOST_KEPT, 0.75f, true);

  synchronized TableMetadata read(String location, VolumeIo io) {
    FileEntry status = io.status(location);
    FileEntry key = new FileEntry(location, status.length(), status.modifiedMillis());
    SoftReference<TableMetadata> kept = parsed.get(key);
    TableMetadata metadata = kept == null ? null : kept.get();
    if (metadata == null) {
      metadata = TableMetadataParser.read(io.newInputFile(location, status.length()));
      parsed.put(key, new SoftReference<>(metadata));
      if (parsed.size() > MOST_KEPT) {
        parsed.remove(parsed.keySet().iterator().next());
      }
    }
    return metadata;
  }
}
