package dev.skep.tables.iceberg.catalog;

import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import java.util.List;
import java.util.Objects;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;

/** Deletes the files of a table that was dropped. What else lies in its folder stays. */
record Purge(TableMetadata metadata, VolumeIo io) {
  void run() {
    CatalogUtil.dropTableData(io, metadata);
    deleteMetadata();
  }

  /** Goes on where another process stopped. Manifest lists go after all that they lead to. */
  void finish() {
    List<String> lists = metadata.snapshots().stream().map(Snapshot::manifestListLocation).toList();
    if (lists.stream().allMatch(list -> list == null || io.newInputFile(list).exists())) {
      run();
    } else {
      lists.stream().filter(Objects::nonNull).forEach(io::deleteFile);
      deleteMetadata();
    }
  }

  private void deleteMetadata() {
    Volume volume = io.volume(metadata.location());
    boolean shared = false;
    // The metadata names only the latest hundred of its predecessors.
    for (FileEntry file : volume.list(Locations.child(metadata.location(), "metadata"))) {
      if (file.name().endsWith(".metadata.json") && isOwn(file)) {
        volume.delete(file.path());
      } else {
        shared |= file.name().endsWith(".metadata.json");
      }
    }
    if (!shared) {
      volume.delete(Locations.child(metadata.location(), SharedFolders.DATABASE_NOTES));
    }
    deleteIfEmpty(volume, metadata.location());
  }

  private boolean isOwn(FileEntry file) {
    try {
      return metadata.uuid() != null
          && metadata.uuid().equals(new MetadataFiles().read(file.path(), io).uuid());
    } catch (RuntimeException unreadable) {
      return false;
    }
  }

  private static boolean deleteIfEmpty(Volume volume, String directory) {
    boolean empty = true;
    for (FileEntry entry : volume.list(directory)) {
      empty &= entry.directory() && deleteIfEmpty(volume, entry.path());
    }
    return empty && volume.delete(directory);
  }
}
