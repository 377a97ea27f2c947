package dev.skep.exec.acid;

import dev.skep.exec.memory.MemoryBudget;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.LongVector;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The deleted keys of a range. When memory is refused the range's upper end is lowered, and the
 * keys beyond it wait in their files for the next window.
 */
final class KeyWindow {
  private static final int BYTES_PER_WRITER = 160;

  /** A window of this many keys is kept even when memory is refused. */
  private static final int FEWEST_KEYS = 1 << 12;

  /** The row ids that were deleted of one writer's rows. Ascending once the window is loaded. */
  static final class RowIds {
    long[] values = new long[4];
    int size;

    /** The index of the first that is not below a row id. */
    int firstFrom(long rowId) {
      int index = Arrays.binarySearch(values, 0, size, rowId);
      return index < 0 ? -index - 1 : index;
    }

    private void sort() {
      Arrays.sort(values, 0, size);
      int distinct = Math.min(1, size);
      for (int i = 1; i < size; i++) {
        values[distinct] = values[i];
        distinct += values[i] != values[distinct - 1] ? 1 : 0;
      }
      size = distinct;
    }
  }

  private final TreeMap<RowKey, RowIds> byWriter = new TreeMap<>();
  private final RowIds none = new RowIds();
  private final RowKey low;
  private final MemoryBudget.Reservation memory;
  private final long grantedBytes;
  private final boolean alwaysSpills;
  private RowKey high;
  private long bytes;

  /** Loads the keys from {@code low} to {@code high}, or a first part of them. */
  KeyWindow(
      List<EventFile> files,
      RowKey low,
      RowKey high,
      MemoryBudget.Reservation memory,
      TaskContext context) {
    this.low = low;
    this.high = high;
    this.memory = memory;
    this.alwaysSpills = context.settings().get(CoreSettings.ALWAYS_SPILL);
    this.grantedBytes = context.grantedBytes();
    for (EventFile file : files) {
      file.readKeys(low, this.high, context, batch -> add(batch, file));
    }
    byWriter.values().forEach(RowIds::sort);
  }

  boolean covers(RowKey key) {
    return low.compareTo(key) <= 0 && key.compareTo(high) <= 0;
  }

  /** The last row id of a covered key's writer that the window covers. */
  long lastRowId(RowKey key) {
    return key.hasWriterOf(high) ? high.rowId() : Long.MAX_VALUE;
  }

  RowIds ofWriter(RowKey key) {
    return byWriter.getOrDefault(key.withRowId(0), none);
  }

  private void add(Batch batch, EventFile file) {
    long[] writeIds = ((LongVector) batch.column(0)).values;
    long[] buckets = ((LongVector) batch.column(1)).values;
    long[] rowIds = ((LongVector) batch.column(2)).values;
    long[] deleters = file.validIds() == null ? writeIds : ((LongVector) batch.column(3)).values;
    for (int from = 0, to = 0; from < batch.size(); from = to) {
      while (to < batch.size() && writeIds[to] == writeIds[from] && buckets[to] == buckets[from]) {
        to++;
      }
      RowKey writer = new RowKey(writeIds[from], buckets[from], 0);
      if (writer.compareTo(low.withRowId(0)) < 0 || writer.compareTo(high.withRowId(0)) > 0) {
        continue;
      }
      long first = writer.hasWriterOf(low) ? low.rowId() : Long.MIN_VALUE;
      long last = lastRowId(writer);
      RowIds ids = withRoom(writer, to - from);
      for (int row = from; row < to; row++) {
        ids.values[ids.size] = rowIds[row];
        ids.size +=
            rowIds[row] >= first && rowIds[row] <= last && file.isValid(deleters[row]) ? 1 : 0;
      }
    }
    // An array is copied as it grows, and once more as it is sorted.
    if (alwaysSpills || (!memory.tryResize(2 * bytes) && 2 * bytes > grantedBytes)) {
      dropUpperHalf();
    }
    memory.resize(2 * bytes);
  }

  private RowIds withRoom(RowKey writer, int more) {
    RowIds ids = byWriter.get(writer);
    if (ids == null) {
      ids = new RowIds();
      byWriter.put(writer, ids);
      bytes += BYTES_PER_WRITER;
    }
    if (ids.size + more > ids.values.length) {
      int capacity = Math.max(ids.size + more, ids.size * 3 / 2);
      bytes += (long) Long.BYTES * (capacity - ids.values.length);
      ids.values = Arrays.copyOf(ids.values, capacity);
    }
    return ids;
  }

  private void dropUpperHalf() {
    byWriter.values().forEach(RowIds::sort);
    long keys = byWriter.values().stream().mapToLong(ids -> ids.size).sum();
    long room = Math.max(alwaysSpills ? 2 : FEWEST_KEYS, keys / 2);
    bytes = 0;
    for (Map.Entry<RowKey, RowIds> writer : byWriter.entrySet()) {
      RowIds ids = writer.getValue();
      ids.size = (int) Math.min(ids.size, room);
      ids.values = Arrays.copyOf(ids.values, ids.size);
      bytes += BYTES_PER_WRITER + (long) Long.BYTES * ids.size;
      room -= ids.size;
      if (room == 0) {
        high = writer.getKey().withRowId(ids.values[ids.size - 1]);
        break;
      }
    }
    byWriter.tailMap(high.withRowId(0), false).clear();
  }
}
