package dev.skep.tables.acid;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.scan.FormatDescriptor;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import dev.skep.semantic.catalog.Storage;
import dev.skep.semantic.catalog.Table;
import java.util.Optional;

/**
 * Checks the files that a transactional table takes over: when it is created or converted, gets
 * another location, or gets a partition whose directory is there already.
 *
 * @param lastWriteId the highest that the table has given out
 */
record Adoption(Table table, long lastWriteId, boolean wasInsertOnly, Settings settings) {
  void check(Storage storage) {
    boolean full = !table.isInsertOnly();
    if (full && FormatDescriptor.ofInput(storage.format()) != FormatDescriptor.ORC) {
      throw ErrorCode.INVALID_PATH.raise(
          storage.location(), "a full ACID table's partitions must be stored as ORC");
    }
    Volume volume = Volume.of(storage.location(), settings);
    for (FileEntry entry : volume.list(storage.location())) {
      if (Locations.isHidden(entry.name())) {
        continue;
      }
      Optional<AcidFolder> folder = AcidFolder.parse(entry);
      folder.ifPresent(found -> check(found, volume));
      if (full && (folder.isEmpty() || wasInsertOnly)) {
        volume.dataFiles(entry.path()).forEach(AcidFiles::checkOriginal);
      }
    }
  }

  private void check(AcidFolder folder, Volume volume) {
    if (folder.max() > lastWriteId) {
      throw ErrorCode.INVALID_PATH.raise(
          folder.path(),
          "it was written under another table's write ids, so its rows would not be seen");
    }
    boolean compacted =
        folder.kind() == AcidFolder.Kind.BASE
            ? folder.isCompactedBase(volume)
            : folder.min() < folder.max();
    if (compacted && wasInsertOnly && !table.isInsertOnly()) {
      throw ErrorCode.INVALID_PATH.raise(
          folder.path(), "Hive cannot read an insert-only table's compacted folder as full ACID");
    }
  }
}
