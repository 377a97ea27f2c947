package dev.skep.tables.iceberg.maintain;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.FileErrors;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import java.io.IOException;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.ManifestContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestReader;
import org.apache.iceberg.ReachableFileUtil;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.inmemory.InMemoryInputFile;
import org.apache.iceberg.util.PropertyUtil;

/**
 * Finds the files under a table's location that its metadata does not lead to. They are compared by
 * name alone, so that a link, or another spelling of the file system, cannot make a live file look
 * like an orphan.
 */
record OrphanFiles(BaseTable table, String location, Settings settings) {
  void delete(Instant olderThan) {
    if (!PropertyUtil.propertyAsBoolean(table.properties(), TableProperties.GC_ENABLED, true)) {
      throw ErrorCode.INVALID_STATEMENT.raise(
          "the files of %s may be shared, since its gc.enabled is false".formatted(table.name()));
    }
    Volume volume = Volume.of(location, settings);
    // Listed first, so that what is committed meanwhile is in the metadata or not in the list.
    List<FileEntry> files = volume.dataFiles(location);
    table.refresh();
    Set<String> live = liveNames();
    List<FileEntry> orphans = files.stream().filter(file -> !live.contains(file.name())).toList();
    orphans.forEach(orphan -> checkIsNotOfAnotherTable(orphan, live));
    for (FileEntry orphan : orphans) {
      if (orphan.modifiedMillis() < olderThan.toEpochMilli()) {
        volume.delete(orphan.path());
      }
    }
  }

  private void checkIsNotOfAnotherTable(FileEntry file, Set<String> live) {
    TableMetadata own = table.operations().current();
    TableMetadata other = metadataIn(file).orElse(own);
    if (!Objects.equals(other.uuid(), own.uuid())) {
      throw ErrorCode.INVALID_PATH.raise(
          location, "another Iceberg table has files in it, such as " + file.path());
    } else if (followsUnknownVersion(other, own, live)) {
      throw ErrorCode.INVALID_PATH.raise(
          location, "another catalog has committed versions of the table, such as " + file.path());
    }
  }

  /**
   * What a failed commit leaves follows one of the table's own versions, which are either in its
   * log or older than all of it.
   */
  private static boolean followsUnknownVersion(
      TableMetadata other, TableMetadata own, Set<String> live) {
    long oldest =
        own.previousFiles().isEmpty()
            ? own.lastUpdatedMillis()
            : own.previousFiles().get(0).timestampMillis();
    return other.previousFiles().stream()
        .anyMatch(
            before ->
                before.timestampMillis() > oldest && !live.contains(Locations.name(before.file())));
  }

  /** A file that cannot be read may be anybody's, unlike one that was only half written. */
  private Optional<TableMetadata> metadataIn(FileEntry file) {
    if (!file.name().endsWith(".metadata.json") && !file.name().endsWith(".metadata.json.gz")) {
      return Optional.empty();
    }
    byte[] contents = Volume.of(location, settings).readAll(file.path());
    try {
      return Optional.of(TableMetadataParser.read(new InMemoryInputFile(file.path(), contents)));
    } catch (RuntimeException halfWritten) {
      return Optional.empty();
    }
  }

  private Set<String> liveNames() {
    Set<String> paths = new HashSet<>(ReachableFileUtil.metadataFileLocations(table, false));
    paths.add(ReachableFileUtil.versionHintLocation(table));
    paths.addAll(ReachableFileUtil.statisticsFilesLocations(table));
    paths.addAll(ReachableFileUtil.manifestListLocations(table));
    Set<String> names = new HashSet<>();
    for (Snapshot snapshot : table.snapshots()) {
      for (ManifestFile manifest : snapshot.allManifests(table.io())) {
        if (paths.add(manifest.path())) {
          addNames(manifest, names);
        }
      }
    }
    paths.forEach(path -> names.add(Locations.name(path)));
    return names;
  }

  private void addNames(ManifestFile manifest, Set<String> names) {
    try (ManifestReader<?> reader =
        manifest.content() == ManifestContent.DATA
            ? ManifestFiles.read(manifest, table.io(), table.specs())
            : ManifestFiles.readDeleteManifest(manifest, table.io(), table.specs())) {
      reader
          .select(List.of("file_path"))
          .forEach(file -> names.add(Locations.name(file.location())));
    } catch (IOException e) {
      throw FileErrors.unreadable(manifest.path(), e);
    }
  }
}
