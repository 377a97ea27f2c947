package dev.skep.exec.operator;

import dev.skep.exec.hash.KeyHashes;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import java.util.Arrays;

/**
 * The rows that may be among the first of their partition. Each partition has a bound: a row that
 * {@code count} of its candidates do not come after. Rows beyond the bound are dropped on sight,
 * mostly by comparing one word.
 */
final class TopNCandidates {
  private static final int BYTES_PER_PARTITION = 80;

  private final TopNStep step;
  private final RowStore store;
  private final RowComparator byPartition;
  private final RowComparator byKeys;

  /** Open addressing: 32 bits of the hash above the partition's number plus one, or zero. */
  private long[] slots = new long[16];

  private int partitions;
  private int[] bounds = new int[8];
  private long[] boundWords = new long[8];
  private int[] admitted = new int[8];
  private int[] partitionOfRow = new int[0];

  // For the batch being offered. Its selected rows are numbered as though already in the store.
  private long[] hashes = new long[0];
  private long[] words = new long[0];
  private long[] changes = new long[0];
  private int[] selected = new int[0];

  TopNCandidates(TopNStep step, TaskContext context) {
    this.step = step;
    this.store = new RowStore(step.types(), context);
    this.byPartition = new RowComparator(SortColumn.grouping(step.partitionBy()));
    this.byKeys = new RowComparator(step.keys());
  }

  int size() {
    return store.size();
  }

  int partitions() {
    return partitions;
  }

  boolean isFull() {
    return store.isFull();
  }

  long footprint() {
    return store.footprint() + 8L * store.size() + (long) BYTES_PER_PARTITION * partitions;
  }

  void offer(Batch batch) {
    prepare(batch);
    int count = 0;
    int partition = 0;
    for (int row = 0; row < batch.size(); row++) {
      // Input often comes grouped, and then most rows need no look-up.
      if (row == 0 || changes[row] != Boundaries.NONE) {
        partition = find(batch, row);
      }
      boolean beyond = words[row] > boundWords[partition] && admitted[partition] >= step.count();
      int number = store.size() + count;
      if (!beyond && admit(partition, batch, row, number)) {
        partitionOfRow[number] = partition;
        selected[count++] = row;
      }
    }
    if (count > 0) {
      store.add(batch, selected, 0, count);
    }
  }

  /** Pushes exactly the first rows of each partition, in order. */
  void emitFirstRows(BatchSink sink) {
    int[] rows = withinBounds();
    RadixSort.sort(store.rows(), step.outputOrder(), rows);
    store.emit(rows, step.count() == 1 ? sink : new FirstRowsSink(step, sink));
  }

  /** Pushes the rows within their bounds, which for a count of one are exactly the first. */
  void emitUnsorted(BatchSink sink) {
    store.emit(withinBounds(), sink);
  }

  private void prepare(Batch batch) {
    if (selected.length < batch.size()) {
      selected = new int[batch.size()];
      words = new long[batch.size()];
      changes = new long[batch.size()];
    }
    if (partitionOfRow.length < store.size() + batch.size()) {
      partitionOfRow = Arrays.copyOf(partitionOfRow, 2 * store.size() + batch.size());
    }
    hashes = KeyHashes.of(batch, step.partitionBy(), hashes);
    Arrays.fill(changes, Boundaries.NONE);
    for (int column : step.partitionBy()) {
      Boundaries.markChanges(batch.column(column), batch.size(), Boundaries.NEW_PARTITION, changes);
    }
    if (!step.keys().isEmpty()) {
      KeyWords.summarize(batch, step.keys().get(0), words);
    }
  }

  private boolean admit(int partition, Batch batch, int row, int number) {
    int seen = admitted[partition];
    int order = seen == 0 ? 1 : Long.compare(words[row], boundWords[partition]);
    if (order == 0) {
      order = compare(byKeys, batch, row, bounds[partition]);
    }
    if (order < 0 && step.count() == 1 && !step.withTies() && bounds[partition] >= store.size()) {
      // The beaten row has not been copied yet, so this one takes its place.
      selected[bounds[partition] - store.size()] = row;
      boundWords[partition] = words[row];
      return false;
    }
    boolean filling = seen < step.count();
    if (filling ? order > 0 : order < 0 && step.count() == 1) {
      bounds[partition] = number;
      boundWords[partition] = words[row];
    }
    if (filling) {
      admitted[partition]++;
    }
    return filling || order < 0 || (order == 0 && step.withTies());
  }

  private int compare(RowComparator comparator, Batch batch, int row, int number) {
    return number < store.size()
        ? comparator.compare(batch, row, store.rows(), number)
        : comparator.compare(batch, row, batch, selected[number - store.size()]);
  }

  /** The number of the row's partition, which is added if it is new. */
  private int find(Batch batch, int row) {
    long tag = Integer.toUnsignedLong(KeyHashes.slot(hashes[row], Integer.SIZE));
    int mask = slots.length - 1;
    int slot = home(tag);
    for (; slots[slot] != 0; slot = (slot + 1) & mask) {
      int partition = (int) slots[slot] - 1;
      if (slots[slot] >>> Integer.SIZE == tag
          && compare(byPartition, batch, row, bounds[partition]) == 0) {
        return partition;
      }
    }
    slots[slot] = tag << Integer.SIZE | ++partitions;
    if (partitions == bounds.length) {
      grow();
    }
    return partitions - 1;
  }

  private int home(long tag) {
    return (int) ((tag * slots.length) >>> Integer.SIZE);
  }

  private void grow() {
    bounds = Arrays.copyOf(bounds, 2 * partitions);
    boundWords = Arrays.copyOf(boundWords, 2 * partitions);
    admitted = Arrays.copyOf(admitted, 2 * partitions);
    long[] old = slots;
    slots = new long[2 * old.length];
    int mask = slots.length - 1;
    for (long entry : old) {
      if (entry != 0) {
        int slot = home(entry >>> Integer.SIZE);
        while (slots[slot] != 0) {
          slot = (slot + 1) & mask;
        }
        slots[slot] = entry;
      }
    }
  }

  private int[] withinBounds() {
    Batch rows = store.rows();
    boolean boundAlone = step.count() == 1 && !step.withTies();
    int[] kept = new int[rows.size()];
    int count = 0;
    for (int row = 0; row < rows.size(); row++) {
      int bound = bounds[partitionOfRow[row]];
      if (row == bound || (!boundAlone && byKeys.compare(rows, row, rows, bound) <= 0)) {
        kept[count++] = row;
      }
    }
    return Arrays.copyOf(kept, count);
  }
}
