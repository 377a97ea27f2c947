package dev.skep.tables.acid;

import dev.skep.exec.acid.AcidColumn;
import dev.skep.exec.acid.AcidReading;
import dev.skep.exec.acid.EventFile;
import dev.skep.exec.acid.RowKey;
import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.format.TableFile;
import dev.skep.exec.format.orc.EventColumns;
import dev.skep.exec.scan.ValidWriteIds;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/** Finds the files of a directory's folders, and says how each is read. */
record AcidFiles(ValidWriteIds ids, Volume volume) {
  /** A file of rows, before it is given its deletes. */
  record RowFile(FileEntry entry, int bucket, AcidReading.Keys keys, long firstWriteId) {}

  /** An insert-only table's. */
  List<FileEntry> plainFiles(AcidDirectory directory) {
    List<FileEntry> files = new ArrayList<>(directory.originalFiles(volume));
    directory.dataFolders().forEach(folder -> files.addAll(volume.dataFiles(folder.path())));
    return files;
  }

  /** A full ACID table's; those of each bucket are in the order of their keys. */
  List<TableFile> readings(AcidDirectory directory, int partitionNumber) {
    Map<Integer, List<EventFile>> deletes = deleteFiles(directory);
    long lastDelete = directory.deleteDeltas().stream().mapToLong(AcidFolder::max).max().orElse(0);
    List<TableFile> files = new ArrayList<>();
    for (RowFile file : rowFiles(directory)) {
      List<EventFile> own =
          file.firstWriteId() > lastDelete
              ? List.of()
              : deletes.getOrDefault(file.bucket(), List.of());
      long group = AcidColumn.groupOf(partitionNumber, file.bucket());
      files.add(new TableFile(file.entry(), new AcidReading(file.keys(), group, own)));
    }
    return files;
  }

  List<RowFile> rowFiles(AcidDirectory directory) {
    List<RowFile> files = new ArrayList<>();
    List<FileEntry> originals = directory.originalFiles(volume);
    originals.forEach(AcidFiles::checkOriginal);
    addPlain(originals, 0, 0, files);
    for (AcidFolder folder : directory.dataFolders()) {
      List<FileEntry> entries = volume.list(folder.path());
      boolean base = folder.kind() == AcidFolder.Kind.BASE;
      forEachEventFile(
          folder,
          entries,
          base ? EventColumns.BASE : EventColumns.DELTA,
          (bucket, file) ->
              files.add(
                  new RowFile(file.entry(), bucket, new AcidReading.Stored(file), folder.min())));
      addPlain(entries, base ? folder.max() : folder.min(), Math.max(0, folder.statement()), files);
    }
    return files;
  }

  /** By bucket. */
  Map<Integer, List<EventFile>> deleteFiles(AcidDirectory directory) {
    Map<Integer, List<EventFile>> files = new TreeMap<>();
    for (AcidFolder folder : directory.deleteDeltas()) {
      forEachEventFile(
          folder,
          volume.list(folder.path()),
          EventColumns.DELETE_DELTA,
          (bucket, file) -> files.computeIfAbsent(bucket, key -> new ArrayList<>()).add(file));
    }
    return files;
  }

  /** A row's key holds the number in its file's name. */
  static void checkOriginal(FileEntry file) {
    if (BucketFiles.ofPlain(file).orElse(RowKey.MAX_BUCKETS) >= RowKey.MAX_BUCKETS) {
      throw ErrorCode.INVALID_PATH.raise(
          file.path(),
          "a full ACID table can only take over files that are named like 000000_0 or 000000_0_copy_1");
    }
  }

  private void forEachEventFile(
      AcidFolder folder,
      List<FileEntry> entries,
      EventColumns columns,
      BiConsumer<Integer, EventFile> action) {
    ValidWriteIds filter = ids.allValid(folder.min(), folder.max()) ? null : ids;
    Set<String> paths = entries.stream().map(FileEntry::path).collect(Collectors.toSet());
    for (FileEntry entry : entries) {
      OptionalInt bucket = BucketFiles.ofEvents(entry);
      if (bucket.isPresent() && !entry.directory()) {
        FileEntry complete =
            paths.contains(entry.path() + BucketFiles.SIDE_FILE_SUFFIX) ? flushed(entry) : entry;
        if (complete.length() > 0) {
          action.accept(bucket.getAsInt(), new EventFile(complete, columns, filter));
        }
      } else if (entry.directory() && !Locations.isHidden(entry.name())) {
        throw ErrorCode.UNSUPPORTED.raise("a folder inside a full ACID table's " + folder.path());
      }
    }
  }

  private static void addPlain(
      List<FileEntry> entries, long writeId, int statement, List<RowFile> files) {
    Map<Integer, List<FileEntry>> byBucket = new TreeMap<>();
    for (FileEntry entry : entries) {
      OptionalInt bucket = BucketFiles.ofPlain(entry);
      if (bucket.isPresent() && entry.length() > 0) {
        byBucket.computeIfAbsent(bucket.getAsInt(), key -> new ArrayList<>()).add(entry);
      }
    }
    byBucket.forEach(
        (bucket, siblings) -> {
          AcidReading.Keys keys =
              new AcidReading.Counted(writeId, RowKey.bucketProperty(bucket, statement), siblings);
          siblings.forEach(entry -> files.add(new RowFile(entry, bucket, keys, writeId)));
        });
  }

  /** An open file ends where the last footer that its side file names does. */
  private FileEntry flushed(FileEntry file) {
    String side = file.path() + BucketFiles.SIDE_FILE_SUFFIX;
    byte[] lengths;
    try {
      lengths = volume.readAll(side);
    } catch (SkepException e) {
      if (volume.exists(side)) {
        throw e;
      }
      // The writer has closed the file since it was listed.
      return volume.status(file.path()).orElse(file);
    }
    int count = lengths.length / Long.BYTES;
    long length = count == 0 ? 0 : ByteBuffer.wrap(lengths).getLong((count - 1) * Long.BYTES);
    return new FileEntry(file.path(), length, file.modifiedMillis());
  }
}
