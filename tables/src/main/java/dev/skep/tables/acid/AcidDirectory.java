package dev.skep.tables.acid;

import dev.skep.exec.scan.ValidWriteIds;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import dev.skep.tables.files.FilePlan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A partition's directory, or an unpartitioned table's, as one snapshot of write ids sees it.
 *
 * @param originals the files and folders from before the table was transactional; none if a base
 *     has replaced them
 * @param deltas by write id, and so by row key; likewise {@code deleteDeltas}
 * @param obsolete what no reader of this snapshot or of a later one needs
 */
record AcidDirectory(
    @Nullable AcidFolder base,
    List<FileEntry> originals,
    List<AcidFolder> deltas,
    List<AcidFolder> deleteDeltas,
    List<String> obsolete) {

  static AcidDirectory list(String location, ValidWriteIds ids, boolean insertOnly, Volume volume) {
    List<FileEntry> originals = new ArrayList<>();
    List<AcidFolder> folders = new ArrayList<>();
    for (FileEntry entry : volume.list(location)) {
      if (!Locations.isHidden(entry.name())) {
        AcidFolder.parse(entry).ifPresentOrElse(folders::add, () -> originals.add(entry));
      }
    }
    List<String> obsolete = new ArrayList<>();
    folders.stream()
        .filter(folder -> ids.isNeverVisible(folder.visibility()))
        .forEach(folder -> obsolete.add(folder.path()));
    folders.removeIf(folder -> !ids.isVisible(folder.visibility()));
    folders.sort(AcidFolder.ORDER);
    AcidFolder base =
        folders.stream()
            .filter(
                folder ->
                    folder.kind() == AcidFolder.Kind.BASE && isUsableBase(folder, ids, volume))
            .findFirst()
            .orElse(null);
    if (base != null) {
      folders.remove(base);
      originals.forEach(entry -> obsolete.add(entry.path()));
      originals.clear();
    }
    List<AcidFolder> deltas = new ArrayList<>();
    List<AcidFolder> deleteDeltas = new ArrayList<>();
    for (AcidFolder folder : folders) {
      // Each kind covers only its own, so a compaction's two folders need not appear together.
      List<AcidFolder> kept = folder.kind() == AcidFolder.Kind.DELTA ? deltas : deleteDeltas;
      boolean isBase = folder.kind() == AcidFolder.Kind.BASE;
      boolean covered =
          (base != null && folder.max() <= base.max())
              || (!isBase && !kept.isEmpty() && kept.get(kept.size() - 1).covers(folder));
      if (isAborted(folder, ids, volume) || (covered && ids.isValidBase(folder.max()))) {
        obsolete.add(folder.path());
      } else if (!covered && !isBase && isUsableDelta(folder, ids, insertOnly)) {
        kept.add(folder);
      }
    }
    return new AcidDirectory(base, originals, deltas, deleteDeltas, obsolete);
  }

  /**
   * Refuses a new base in a directory that also holds another table or a database, which cleaning
   * would take for originals. The usual directory, with only its own folders, needs no catalog.
   */
  static void checkReplaceable(String location, FilePlan files, Settings settings) {
    if (!plainFolders(location, Volume.of(location, settings)).isEmpty()) {
      files.checkReplaceable(location);
    }
  }

  /** The visible folders in a directory that are neither bases nor deltas. */
  static List<String> plainFolders(String location, Volume volume) {
    return volume.list(location).stream()
        .filter(entry -> entry.directory() && !Locations.isHidden(entry.name()))
        .filter(entry -> AcidFolder.parse(entry).isEmpty())
        .map(FileEntry::path)
        .toList();
  }

  /** The folders that hold rows, in the order of their keys. */
  List<AcidFolder> dataFolders() {
    return Stream.concat(Stream.ofNullable(base), deltas.stream()).toList();
  }

  /** The files below the {@link #originals}, by path. */
  List<FileEntry> originalFiles(Volume volume) {
    return originals.stream()
        .flatMap(
            entry -> entry.directory() ? volume.dataFiles(entry.path()).stream() : Stream.of(entry))
        .sorted(Comparator.comparing(FileEntry::path))
        .toList();
  }

  AcidDirectory onlyDeltas() {
    return new AcidDirectory(null, List.of(), deltas, List.of(), List.of());
  }

  /** The two rules differ only where there are open or aborted writes. */
  private static boolean isUsableBase(AcidFolder base, ValidWriteIds ids, Volume volume) {
    boolean ifCompacted = ids.isValidBase(base.max());
    boolean ifOverwritten = ids.isValid(base.max());
    return (ifCompacted == ifOverwritten || base.isCompactedBase(volume))
        ? ifCompacted
        : ifOverwritten;
  }

  /** The rows of an insert-only table do not say which write they come from. */
  private static boolean isUsableDelta(AcidFolder delta, ValidWriteIds ids, boolean insertOnly) {
    return ids.anyValid(delta.min(), delta.max())
        && (!insertOnly || delta.min() == delta.max() || ids.isValidBase(delta.max()));
  }

  private static boolean isAborted(AcidFolder folder, ValidWriteIds ids, Volume volume) {
    return folder.kind() == AcidFolder.Kind.BASE
        ? ids.isAborted(folder.max()) && !folder.isCompactedBase(volume)
        : ids.allAborted(folder.min(), folder.max());
  }
}
