package dev.skep.tables.iceberg.catalog;

import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.IcebergRecord;
import dev.skep.semantic.catalog.TableName;
import dev.skep.tables.layout.CommitAttempts.Verdict;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.iceberg.TableMetadata;

/**
 * A dead process's attempt on one table. A creation or a drop that it left half done would keep the
 * next table of that name out of its folder, so their files are cleared away here.
 */
public record InterruptedCommit(IcebergTables tables, Catalog catalog, TableName name) {
  private static final Pattern WRITTEN_BY_SKEP = Pattern.compile("\\d{5,}-[0-9a-f-]{36}\\.\\w+");

  /** No Skep statement may be writing a table of that name. */
  public Verdict settle(String line) {
    CommitEvidence evidence = CommitEvidence.parse(line);
    TableMetadata now =
        catalog
            .findTable(name)
            .filter(IcebergRecord::is)
            .map(table -> tables.pinned(table).operations().current())
            .orElse(null);
    Verdict verdict = evidence.judge(now);
    if (now == null && !evidence.detail().isEmpty()) {
      if (evidence.kind().equals(CommitEvidence.CREATE)) {
        clearUnborn(evidence.detail(), evidence.uuid());
      } else if (evidence.kind().equals(CommitEvidence.DROP)) {
        clearDropped(evidence.detail());
      }
    }
    return verdict;
  }

  /** Touches nothing unless all that lies there can be the statement's own. */
  private void clearUnborn(String folder, String uuid) {
    Volume volume = Volume.of(folder, tables.settings());
    List<FileEntry> files = volume.dataFiles(folder);
    if (isUnclaimed(folder) && files.stream().allMatch(file -> isOwn(file, folder, uuid))) {
      files.forEach(file -> volume.delete(file.path()));
    }
  }

  private boolean isOwn(FileEntry file, String folder, String uuid) {
    if (file.name().endsWith(".metadata.json")) {
      try {
        return uuid.equals(read(file.path()).uuid());
      } catch (RuntimeException halfWritten) {
        return true;
      }
    }
    return WRITTEN_BY_SKEP.matcher(file.name()).matches()
        || Locations.isWithin(file.path(), Locations.child(folder, "metadata"));
  }

  private void clearDropped(String metadataFile) {
    VolumeIo io = io(metadataFile);
    if (io.newInputFile(metadataFile).exists()) {
      TableMetadata metadata = read(metadataFile);
      if (isUnclaimed(Locations.qualify(metadata.location(), tables.settings()))) {
        new Purge(metadata, io).finish();
      }
    }
  }

  private boolean isUnclaimed(String folder) {
    return catalog.tableLocations(Set.of(name.database()), Set.of(name.table())).stream()
        .noneMatch(place -> Locations.isWithin(place.location(), folder));
  }

  private TableMetadata read(String metadataFile) {
    return new MetadataFiles().read(metadataFile, io(metadataFile));
  }

  private VolumeIo io(String metadataFile) {
    return new VolumeIo(tables.settings(), Locations.parent(Locations.parent(metadataFile)));
  }
}
