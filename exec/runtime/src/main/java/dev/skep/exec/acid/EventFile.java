package dev.skep.exec.acid;

import dev.skep.exec.format.ColumnRange;
import dev.skep.exec.format.FileStatistics;
import dev.skep.exec.format.ReadRequest;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.format.orc.EventColumns;
import dev.skep.exec.scan.FormatDescriptor;
import dev.skep.exec.scan.Formats;
import dev.skep.exec.scan.SerDeDescriptor;
import dev.skep.exec.scan.ValidWriteIds;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.write.WholeFiles;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A file of events.
 *
 * @param entry with the length up to which it is complete
 * @param validIds null if all its events are known to be valid
 */
public record EventFile(FileEntry entry, EventColumns columns, @Nullable ValidWriteIds validIds)
    implements Serializable {
  private static final StorageFormat ORC = FormatDescriptor.ORC.with(SerDeDescriptor.ORC);
  private static final List<Integer> KEY = List.of(1, 2, 3);
  private static final List<Integer> KEY_AND_WRITE = List.of(1, 2, 3, 4);

  /** The lowest and highest value of each part of the keys. */
  record Extent(RowKey low, RowKey high, long rows) {
    /** Whether the keys, which are sorted and distinct, just count up from the first. */
    boolean isConsecutive() {
      return low.hasWriterOf(high) && high.rowId() - low.rowId() == rows - 1;
    }
  }

  boolean isValid(long writeId) {
    return validIds == null || validIds.isValid(writeId);
  }

  Extent extent(TaskContext context) {
    FileStatistics statistics = Formats.of(ORC).statistics(entry, request(KEY, List.of()), context);
    long[] bounds = new long[2 * KEY.size()];
    for (int part = 0; part < KEY.size(); part++) {
      FileStatistics.ColumnStatistics column = statistics.columns().get(part);
      if (!(column.min() instanceof Number min && column.max() instanceof Number max)) {
        return new Extent(RowKey.FIRST, RowKey.LAST, statistics.rows());
      }
      bounds[part] = min.longValue();
      bounds[KEY.size() + part] = max.longValue();
    }
    return new Extent(
        new RowKey(bounds[0], bounds[1], bounds[2]),
        new RowKey(bounds[3], bounds[4], bounds[5]),
        statistics.rows());
  }

  /**
   * Passes on batches of the three parts of the key and the event's own write id. They hold at
   * least the keys from {@code low} to {@code high}, whether valid or not.
   */
  void readKeys(RowKey low, RowKey high, TaskContext context, Consumer<Batch> action) {
    List<ColumnRange> ranges = new ArrayList<>();
    ranges.add(new ColumnRange(0, low.writeId(), high.writeId()));
    if (low.hasWriterOf(high)) {
      ranges.add(new ColumnRange(1, (int) low.bucket(), (int) low.bucket()));
      ranges.add(new ColumnRange(2, low.rowId(), high.rowId()));
    }
    WholeFiles.read(entry, request(KEY_AND_WRITE, ranges), context, action);
  }

  /** The rows of an ORC file without events. */
  static long countRows(FileEntry file, TaskContext context) {
    ReadRequest request = new ReadRequest(ORC, List.of(), List.of(), List.of());
    return Formats.of(ORC).statistics(file, request, context).rows();
  }

  private ReadRequest request(List<Integer> wanted, List<ColumnRange> ranges) {
    return new ReadRequest(ORC, EventColumns.HEADER, wanted, ranges, columns);
  }
}
