package dev.skep.tables.acid;

import dev.skep.exec.scan.ValidWriteIds;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.Storage;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.plan.TableHandle;
import dev.skep.semantic.transaction.CompactionKind;
import dev.skep.tables.directory.DirectoryLayout;
import dev.skep.tables.files.FilePlan;
import dev.skep.tables.files.ProtectedDirectories;
import dev.skep.tables.layout.Compactor;
import dev.skep.tables.layout.PartitionFiles;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A major compaction writes the live rows into a new base. A minor one joins the deltas into one
 * and the delete deltas into another, and drops only what was aborted.
 */
record AcidCompactor(Table table, DirectoryLayout directories, Settings settings)
    implements Compactor {
  @Override
  public void compact(
      @Nullable Partition partition,
      CompactionKind kind,
      ValidWriteIds snapshot,
      long visibilityId,
      Map<String, String> properties,
      FilePlan files,
      TaskEnvironment environment) {
    String location = location(partition);
    Volume volume = Volume.of(location, settings);
    ValidWriteIds ids = belowUnfinishedFolders(location, snapshot.forCompaction(), volume);
    AcidDirectory directory = AcidDirectory.list(location, ids, table.isInsertOnly(), volume);
    List<AcidFolder> deltas =
        Stream.concat(directory.deltas().stream(), directory.deleteDeltas().stream()).toList();
    PartitionFiles described =
        directories
            .files(
                new TableHandle(
                    table,
                    withoutPrefix(properties),
                    partition == null ? null : List.of(partition)),
                (values, storage) -> List.of())
            .get(0);
    Storage storage = partition == null ? table.storage() : partition.storage();
    FolderMerger merger =
        new FolderMerger(table, storage, described, new AcidFiles(ids, volume), files, environment);
    if (kind == CompactionKind.MAJOR) {
      AcidDirectory.checkReplaceable(location, files, settings);
      if (partition != null) {
        directories.checkHoldsNoOther(table, partition);
      }
      if (!deltas.isEmpty() || !directory.originals().isEmpty()) {
        merger.mergeRows(
            directory,
            AcidFolder.in(
                location,
                AcidFolder.Kind.BASE,
                0,
                ids.highWatermark(),
                AcidFolder.NO_STATEMENT,
                visibilityId));
      }
      return;
    }
    long min = deltas.stream().mapToLong(AcidFolder::min).min().orElse(0);
    long max = deltas.stream().mapToLong(AcidFolder::max).max().orElse(0);
    if (deltas.stream().allMatch(delta -> delta.min() == min && delta.max() == max)) {
      return;
    }
    // Hive takes either folder to cover both kinds, so both are written even if one gains nothing.
    if (!directory.deltas().isEmpty()) {
      merger.mergeRows(
          directory.onlyDeltas(),
          AcidFolder.in(
              location, AcidFolder.Kind.DELTA, min, max, AcidFolder.NO_STATEMENT, visibilityId));
    }
    if (!directory.deleteDeltas().isEmpty()) {
      merger.mergeDeletes(
          directory,
          AcidFolder.in(
              location,
              AcidFolder.Kind.DELETE_DELTA,
              min,
              max,
              AcidFolder.NO_STATEMENT,
              visibilityId));
    }
  }

  @Override
  public List<String> obsolete(
      @Nullable Partition partition, ValidWriteIds ids, ProtectedDirectories others) {
    String location = location(partition);
    Volume volume = Volume.of(location, settings);
    List<String> obsolete =
        new ArrayList<>(AcidDirectory.list(location, ids, table.isInsertOnly(), volume).obsolete());
    // Beside a base these pass for originals, but may have been made long after it.
    for (String folder : AcidDirectory.plainFolders(location, volume)) {
      if (obsolete.contains(folder) && (others.isOrHoldsAny(folder) || holdsPartition(folder))) {
        obsolete.remove(folder);
      }
    }
    return obsolete;
  }

  private boolean holdsPartition(String folder) {
    return table.isPartitioned()
        && directories.chosen(new TableHandle(table, Map.of(), null)).stream()
            .anyMatch(each -> Locations.isWithin(each.storage().location(), folder));
  }

  /** Only streaming ingest puts several transactions into one delta. */
  @Override
  public boolean mixesWrites(@Nullable Partition partition, ValidWriteIds ids) {
    String location = location(partition);
    return AcidDirectory.list(location, ids, table.isInsertOnly(), Volume.of(location, settings))
        .deltas()
        .stream()
        .anyMatch(delta -> delta.visibility() <= 0 && !ids.allValid(delta.min(), delta.max()));
  }

  private String location(@Nullable Partition partition) {
    return (partition == null ? table.storage() : partition.storage()).location();
  }

  /** Hive wants a table's property written as tblprops.orc.compress. */
  private static Map<String, String> withoutPrefix(Map<String, String> properties) {
    Map<String, String> plain = new HashMap<>();
    properties.forEach((key, value) -> plain.put(key.replaceFirst("^tblprops\\.", ""), value));
    return plain;
  }

  /** A delta of streaming ingest may hold committed writes and still get more. */
  private static ValidWriteIds belowUnfinishedFolders(
      String location, ValidWriteIds ids, Volume volume) {
    long last = ids.highWatermark();
    for (FileEntry entry : volume.list(location)) {
      AcidFolder folder = AcidFolder.parse(entry).orElse(null);
      if (folder != null
          && folder.kind() != AcidFolder.Kind.BASE
          && folder.max() > ids.highWatermark()) {
        last = Math.min(last, folder.min() - 1);
      }
    }
    return ids.notAbove(last);
  }
}
