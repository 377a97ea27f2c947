package dev.skep.tables.iceberg.read;

import dev.skep.exec.format.ColumnMapping;
import dev.skep.exec.format.ColumnRange;
import dev.skep.exec.format.FileReading;
import dev.skep.exec.format.FileRows;
import dev.skep.exec.format.FileSplit;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.format.StoredColumns;
import dev.skep.exec.format.TableSplit;
import dev.skep.exec.task.TaskContext;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a manifest says of one data file. Reading it takes no class of Iceberg's library. */
public final class IcebergFile implements FileReading {
  private static final long serialVersionUID = 1;

  final FileColumns columns;
  final StorageFormat format;
  final long rows;
  final FilePartition partition;
  final List<Deletion> deletions;
  private final KeyBounds bounds;

  IcebergFile(
      FileColumns columns,
      StorageFormat format,
      long rows,
      FilePartition partition,
      List<Deletion> deletions,
      KeyBounds bounds) {
    this.columns = columns;
    this.format = format;
    this.rows = rows;
    this.partition = partition;
    this.deletions = deletions;
    this.bounds = bounds;
  }

  public int specId() {
    return partition.specId();
  }

  /** Gives the positions that position deletes and deletion vectors remove, in no order. */
  public void forEachDeletedPosition(String path, TaskContext context, LongConsumer action) {
    for (Deletion deletion : deletions) {
      new DeletedPositions(path, context).forEach(deletion, action);
    }
  }

  @Override
  public ColumnMapping mapping() {
    return columns.mapping();
  }

  @Override
  public FileRows open(FileSplit split, StoredColumns stored, TaskContext context) {
    return new IcebergRows(this, split, stored, context);
  }

  @Override
  public boolean mayHold(
      int column, @Nullable ColumnRange range, Predicate<@Nullable Object> wanted) {
    int id = columns.stored(column).id();
    return partition.constants().containsKey(id)
        ? wanted.test(partition.constants().get(id))
        : range == null || bounds.mayOverlap(column, range);
  }

  /** The same rows, with those that are deleted. */
  TableSplit withoutDeletions(FileSplit split) {
    IcebergFile whole = new IcebergFile(columns, format, rows, partition, List.of(), bounds);
    return new TableSplit(split, format, columns.schema(), List.of(), whole);
  }

  /** An equality delete file, as rows of the table. */
  TableSplit asRows(Deletion.ByValue deletion) {
    FilePartition none = new FilePartition(specId(), 0, 0, Map.of());
    return new IcebergFile(columns, deletion.format(), 0, none, List.of(), KeyBounds.NONE)
        .withoutDeletions(new FileSplit(deletion.file(), 0, deletion.file().length()));
  }
}
