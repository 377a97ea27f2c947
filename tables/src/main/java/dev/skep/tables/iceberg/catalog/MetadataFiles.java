package dev.skep.tables.iceberg.catalog;

import dev.skep.exec.storage.FileEntry;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;

/** The metadata files that a session has parsed lately. None changes once it is written. */
final class MetadataFiles {
  /** By size and time too, because a table that is made anew may use a name again. */
  private final RecentValues<FileEntry, TableMetadata> parsed = new RecentValues<>();

  TableMetadata read(String location, VolumeIo io) {
    FileEntry status = io.status(location);
    FileEntry key = new FileEntry(location, status.length(), status.modifiedMillis());
    TableMetadata metadata = parsed.find(key);
    if (metadata == null) {
      metadata = TableMetadataParser.read(io.newInputFile(location, status.length()));
      parsed.keep(key, metadata);
    }
    return io.checked(metadata);
  }
}
