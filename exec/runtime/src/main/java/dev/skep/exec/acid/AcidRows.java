package dev.skep.exec.acid;

import dev.skep.exec.format.ColumnSource;
import dev.skep.exec.format.FileRows;
import dev.skep.exec.format.FileSplit;
import dev.skep.exec.format.ScanField;
import dev.skep.exec.format.StoredColumns;
import dev.skep.exec.format.StoredRows;
import dev.skep.exec.format.orc.EventColumns;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import dev.skep.exec.vector.LongVector;
import dev.skep.exec.vector.ObjectVector;
import dev.skep.exec.vector.Vector;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Leaves out the rows that are deleted or whose write is not valid. Most files come from one
 * writer, so their keys follow from the rows' positions and are not decoded.
 */
final class AcidRows implements FileRows {
  private static final List<AcidColumn> COLUMNS = List.of(AcidColumn.values());

  /** A split's rows are only guessed from its bytes, so deletes are loaded for this share more. */
  private static final double SLACK = 0.03;

  private final AcidReading reading;
  private final FileSplit split;
  private final StoredColumns columns;
  private final TaskContext context;
  private final @Nullable DeleteEvents deleted;
  private final @Nullable EventFile events;
  private EventFile.@Nullable Extent extent;

  /** The stored columns of the key's parts, if they are needed. */
  private int[] keyColumns = {};

  private int currentWriteColumn = -1;

  AcidRows(AcidReading reading, FileSplit split, StoredColumns columns, TaskContext context) {
    this.reading = reading;
    this.split = split;
    this.columns = columns;
    this.context = context;
    this.events = reading.keys() instanceof AcidReading.Stored stored ? stored.file() : null;
    this.deleted = reading.deletes().isEmpty() ? null : DeleteEvents.of(reading.deletes(), context);
    if (events != null && events.validIds() != null) {
      currentWriteColumn = columns.extra(EventColumns.CURRENT_WRITE);
    }
    if (deleted != null && !hasConsecutiveKeys()) {
      keyColumns =
          Stream.of(EventColumns.ORIGINAL_WRITE, EventColumns.BUCKET, EventColumns.ROW_ID)
              .mapToInt(columns::extra)
              .toArray();
    }
  }

  @Override
  public int select(StoredRows stored, int[] rows) {
    int count = stored.size();
    if (deleted != null && keyColumns.length == 0) {
      RowKey first = extent().low();
      count =
          deleted.keepAmongConsecutive(
              first.withRowId(first.rowId() + stored.position()),
              count,
              lastKeyOfSplit(stored),
              rows);
    } else if (deleted != null) {
      long[][] keys = new long[keyColumns.length][];
      Arrays.setAll(keys, part -> values(stored, keyColumns[part]));
      count = deleted.keep(keys[0], keys[1], keys[2], count, extent().high(), rows);
    }
    if (events == null || currentWriteColumn < 0) {
      return count;
    }
    long[] writeIds = values(stored, currentWriteColumn);
    int kept = 0;
    for (int i = 0; i < count; i++) {
      rows[kept] = rows[i];
      kept += events.isValid(writeIds[rows[i]]) ? 1 : 0;
    }
    return kept;
  }

  @Override
  public @Nullable ColumnSource column(ScanField field) {
    return field.source() == ScanField.Source.LAYOUT ? source(COLUMNS.get(field.index())) : null;
  }

  @Override
  public void close() {
    if (deleted != null) {
      deleted.release();
    }
  }

  private ColumnSource source(AcidColumn column) {
    DataType type = column.field().field().type();
    return switch (column) {
      case GROUP -> ColumnSource.constant(type, reading.group());
      case IS_DELETED -> ColumnSource.constant(type, false);
      case ROW_ID -> struct(type);
      case WRITE_ID ->
          hasConsecutiveKeys()
              ? ColumnSource.constant(type, extent().low().writeId())
              : stored(EventColumns.ORIGINAL_WRITE);
      case BUCKET ->
          hasConsecutiveKeys()
              ? ColumnSource.constant(type, (int) extent().low().bucket())
              : stored(EventColumns.BUCKET);
      case ROW_NUMBER ->
          hasConsecutiveKeys()
              ? ColumnSource.position(extent().low().rowId())
              : stored(EventColumns.ROW_ID);
      case CURRENT_WRITE_ID ->
          events == null ? source(AcidColumn.WRITE_ID) : stored(EventColumns.CURRENT_WRITE);
    };
  }

  private ColumnSource stored(Field field) {
    return ColumnSource.stored(columns.extra(field));
  }

  private ColumnSource struct(DataType type) {
    List<ColumnSource> parts =
        Stream.of(AcidColumn.WRITE_ID, AcidColumn.BUCKET, AcidColumn.ROW_NUMBER)
            .map(this::source)
            .toList();
    ObjectVector structs = new ObjectVector(type, 0);
    return (stored, rows, count) -> {
      structs.ensureCapacity(stored.size());
      List<Vector> values = parts.stream().map(part -> part.load(stored, rows, count)).toList();
      for (int i = 0; i < count; i++) {
        int row = rows == null ? i : rows[i];
        structs.values[row] =
            Arrays.asList(values.get(0).get(row), values.get(1).get(row), values.get(2).get(row));
      }
      return structs;
    };
  }

  private boolean hasConsecutiveKeys() {
    return events == null || extent().isConsecutive();
  }

  private RowKey lastKeyOfSplit(StoredRows stored) {
    double share = (double) (split.start() + split.length()) / split.file().length() + SLACK;
    long guessed = (long) (share * extent().rows());
    long end = guessed > stored.position() ? Math.max(guessed, stored.runEnd()) : extent().rows();
    RowKey first = extent().low();
    return first.withRowId(first.rowId() + end - 1);
  }

  private EventFile.Extent extent() {
    if (extent == null) {
      extent =
          reading.keys() instanceof AcidReading.Counted counted
              ? count(counted)
              : Objects.requireNonNull(events).extent(context);
    }
    return extent;
  }

  private EventFile.Extent count(AcidReading.Counted counted) {
    RowCounts known =
        (RowCounts)
            context
                .sharedState()
                .computeIfAbsent(RowCounts.class, key -> new RowCounts(new HashMap<>()));
    long before = 0;
    for (FileEntry earlier :
        counted.siblings().subList(0, counted.siblings().indexOf(split.file()))) {
      before += known.of(earlier, context);
    }
    long rows = known.of(split.file(), context);
    RowKey low = new RowKey(counted.writeId(), counted.bucketProperty(), before);
    return new EventFile.Extent(low, low.withRowId(before + rows - 1), rows);
  }

  private static long[] values(StoredRows stored, int column) {
    return ((LongVector) stored.batch().column(column)).values;
  }

  /** The footers that a task has read, since each file needs those of all before it. */
  private record RowCounts(Map<FileEntry, Long> byFile) {
    long of(FileEntry file, TaskContext context) {
      return byFile.computeIfAbsent(file, key -> EventFile.countRows(key, context));
    }
  }
}
