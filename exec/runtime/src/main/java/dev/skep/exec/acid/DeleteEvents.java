package dev.skep.exec.acid;

import dev.skep.exec.memory.MemoryBudget;
import dev.skep.exec.task.TaskContext;
import java.util.Arrays;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The valid delete events of one bucket. They are held a {@link KeyWindow} at a time; since data
 * and delete files are both sorted by key, any number of deletes needs neither much memory nor a
 * disk.
 */
final class DeleteEvents {
  /** Files this small are loaded whole, and then serve all the task's splits of their bucket. */
  private static final long SMALL_BYTES = 128 << 10;

  private static final int MOST_KEPT = 256;

  private final List<EventFile> files;
  private final TaskContext context;
  private final Kept kept;
  private final MemoryBudget.Reservation memory;
  private final boolean small;
  private @Nullable KeyWindow window;
  private byte[] live = {};

  private record Kept(IdentityHashMap<List<EventFile>, DeleteEvents> byFiles) {}

  private DeleteEvents(List<EventFile> files, Kept kept, TaskContext context) {
    this.files = files;
    this.context = context;
    this.kept = kept;
    this.memory = context.reserveMemory();
    this.small = files.stream().mapToLong(file -> file.entry().length()).sum() <= SMALL_BYTES;
  }

  static DeleteEvents of(List<EventFile> files, TaskContext context) {
    Kept kept =
        (Kept)
            context
                .sharedState()
                .computeIfAbsent(Kept.class, key -> new Kept(new IdentityHashMap<>()));
    return kept.byFiles().computeIfAbsent(files, key -> new DeleteEvents(key, kept, context));
  }

  /**
   * Fills {@code rows} with those of a batch that are not deleted, and returns how many they are.
   *
   * @param first the key of the first row, from which the others count up
   * @param last the highest key that is expected in later batches
   */
  int keepAmongConsecutive(RowKey first, int size, RowKey last, int[] rows) {
    if (live.length < size) {
      live = new byte[size];
    }
    Arrays.fill(live, 0, size, (byte) 1);
    long end = first.rowId() + size;
    for (long from = first.rowId(); from < end; ) {
      RowKey key = first.withRowId(from);
      KeyWindow covering = windowFor(key, last);
      KeyWindow.RowIds ids = covering.ofWriter(key);
      long lastRowId = Math.min(end - 1, covering.lastRowId(key));
      for (int i = ids.firstFrom(from); i < ids.size && ids.values[i] <= lastRowId; i++) {
        live[(int) (ids.values[i] - first.rowId())] = 0;
      }
      from = lastRowId + 1;
    }
    return rowsOf(live, size, rows);
  }

  /** The same for any keys, given by their parts. */
  int keep(long[] writeIds, long[] buckets, long[] rowIds, int size, RowKey last, int[] rows) {
    int count = 0;
    int row = 0;
    while (row < size) {
      RowKey key = new RowKey(writeIds[row], buckets[row], rowIds[row]);
      KeyWindow covering = windowFor(key, last);
      KeyWindow.RowIds ids = covering.ofWriter(key);
      long lastRowId = covering.lastRowId(key);
      int next = ids.firstFrom(key.rowId());
      do {
        while (next < ids.size && ids.values[next] < rowIds[row]) {
          next++;
        }
        rows[count] = row;
        count += next < ids.size && ids.values[next] == rowIds[row] ? 0 : 1;
        row++;
      } while (row < size
          && writeIds[row] == key.writeId()
          && buckets[row] == key.bucket()
          && rowIds[row] >= rowIds[row - 1]
          && rowIds[row] <= lastRowId);
    }
    return count;
  }

  /** A split has been read. What the task has loaded stays for the next while it is little. */
  void release() {
    Collection<DeleteEvents> all = kept.byFiles().values();
    if (all.stream().mapToLong(each -> each.memory.bytes()).sum() > context.grantedBytes()
        || all.size() > MOST_KEPT) {
      for (DeleteEvents each : all) {
        each.window = null;
        each.memory.close();
      }
      all.clear();
    }
  }

  /** Has no branch to mispredict. */
  private static int rowsOf(byte[] live, int size, int[] rows) {
    int count = 0;
    for (int row = 0; row < size; row++) {
      rows[count] = row;
      count += live[row];
    }
    return count;
  }

  private KeyWindow windowFor(RowKey key, RowKey last) {
    if (window == null && small) {
      window = new KeyWindow(files, RowKey.FIRST, RowKey.LAST, memory, context);
    }
    if (window == null || !window.covers(key)) {
      window = null;
      memory.close();
      window =
          new KeyWindow(files, key, last.compareTo(key) < 0 ? RowKey.LAST : last, memory, context);
    }
    return window;
  }
}
