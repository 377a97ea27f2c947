package dev.skep.tables.iceberg.read;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.format.FileStatistics;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.format.TableFile;
import dev.skep.exec.scan.Formats;
import dev.skep.exec.storage.AllowedPaths;
import dev.skep.exec.storage.FileEntry;
import dev.skep.tables.iceberg.schema.IcebergValues;
import dev.skep.tables.layout.PartitionFiles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.types.Type;
import org.jspecify.annotations.Nullable;

/** Collects what tasks need of the files that Iceberg plans, and lets go of the rest. */
final class ScanFiles {
  private final Table table;
  private final AllowedPaths allowed;
  private final Schema schema;
  private final long snapshotId;
  private final ManifestTotals totals;
  private final List<Planned> planned = new ArrayList<>();
  private final Set<Integer> deleteKeys = new TreeSet<>();
  private final Map<FileFormat, StorageFormat> formats = new EnumMap<>(FileFormat.class);

  /** One object for each, however many data files it belongs to. */
  private final Map<FilePartition, FilePartition> partitions = new HashMap<>();

  private final Map<Deletion, Deletion> deletions = new HashMap<>();
  private long deletedRows;

  private record Planned(
      FileEntry entry,
      StorageFormat format,
      long sequenceNumber,
      long rows,
      FilePartition partition,
      List<Deletion> deletions,
      KeyBounds bounds) {}

  ScanFiles(Table table, AllowedPaths allowed, Schema schema, long snapshotId) {
    this.table = table;
    this.allowed = allowed;
    this.schema = schema;
    this.snapshotId = snapshotId;
    this.totals = new ManifestTotals(schema);
  }

  void add(FileScanTask task) {
    DataFile file = task.file();
    FilePartition partition = partitions.computeIfAbsent(partition(task), first -> first);
    planned.add(
        new Planned(
            entry(file),
            format(file),
            file.dataSequenceNumber() == null ? 0 : file.dataSequenceNumber(),
            file.recordCount(),
            partition,
            task.deletes().stream().map(this::deletion).toList(),
            totals.add(file, partition)));
  }

  /** One entry for each format, with its oldest files first. */
  List<PartitionFiles> finish() {
    FileColumns columns = ColumnPlanner.plan(table, schema, deleteKeys);
    planned.sort(
        Comparator.comparingLong(Planned::sequenceNumber)
            .thenComparing(file -> file.entry().path()));
    Map<StorageFormat, List<TableFile>> byFormat = new LinkedHashMap<>();
    for (Planned file : planned) {
      IcebergFile reading =
          new IcebergFile(
              columns,
              file.format(),
              file.rows(),
              file.partition(),
              file.deletions(),
              file.bounds());
      byFormat
          .computeIfAbsent(file.format(), format -> new ArrayList<>())
          .add(new TableFile(file.entry(), reading));
    }
    FileStatistics recorded = totals.statistics(deletedRows);
    return byFormat.entrySet().stream()
        .map(
            files ->
                new PartitionFiles(
                    files.getKey(), columns.schema(), List.of(), files.getValue(), recorded))
        .toList();
  }

  private FilePartition partition(FileScanTask task) {
    List<PartitionField> fields = task.spec().fields();
    Map<Integer, @Nullable Object> constants = new HashMap<>();
    Object[] values = new Object[fields.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = task.file().partition().get(i, Object.class);
      Type type = schema.findType(fields.get(i).sourceId());
      if (type != null && fields.get(i).transform().isIdentity()) {
        constants.put(fields.get(i).sourceId(), IcebergValues.toSkep(type, values[i]));
      }
    }
    return new FilePartition(task.file().specId(), Arrays.hashCode(values), snapshotId, constants);
  }

  private Deletion deletion(DeleteFile file) {
    Deletion deletion;
    if (file.content() == FileContent.EQUALITY_DELETES) {
      deleteKeys.addAll(file.equalityFieldIds());
      deletion =
          new Deletion.ByValue(entry(file), format(file), List.copyOf(file.equalityFieldIds()));
    } else if (file.format() == FileFormat.PUFFIN) {
      deletion =
          new Deletion.ByBitmap(
              entry(file), file.contentOffset(), Math.toIntExact(file.contentSizeInBytes()));
    } else {
      deletion = new Deletion.ByPosition(entry(file), format(file));
    }
    Deletion known = deletions.putIfAbsent(deletion, deletion);
    // A value may match no row, and a file of positions may be for files that are not read.
    if (known == null
        && (file.referencedDataFile() != null || file.format() == FileFormat.PUFFIN)) {
      deletedRows += file.recordCount();
    }
    return known == null ? deletion : known;
  }

  private FileEntry entry(ContentFile<?> file) {
    if (file.keyMetadata() != null) {
      throw ErrorCode.UNSUPPORTED.raise("the encrypted file " + file.location());
    }
    allowed.check(file.location());
    return new FileEntry(file.location(), file.fileSizeInBytes(), 0);
  }

  private StorageFormat format(ContentFile<?> file) {
    return formats.computeIfAbsent(
        file.format(),
        format ->
            Formats.storedAs(format.name())
                .orElseThrow(() -> ErrorCode.UNSUPPORTED.raise("Iceberg's file format " + format)));
  }
}
