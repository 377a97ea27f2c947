package dev.skep.exec.hash;

import dev.skep.exec.function.Accumulator;
import dev.skep.exec.function.CallSite;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.vector.Batch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/**
 * The groups of an aggregation: entries of {@link GroupLayout#width} longs, their strings and their
 * accumulators. It finds the groups of a run of rows, whose states {@link StateUpdates} then
 * updates.
 *
 * <p>The table never grows by itself. When it {@link #isFull}, its owner grows it or drains and
 * clears it. A table without keys always holds its one group.
 */
public final class GroupTable {
  private static final int INITIAL_WORDS = 1 << 11;

  /** A table with fewer words than this grows fourfold. */
  private static final int SMALL_WORDS = 1 << 14;

  /** What is left of a run when the table fills up is encoded again, so tiny tables take less. */
  private static final int ROWS_PER_GROUP = 16;

  final StringPool strings = new StringPool();
  final GroupIndex index;

  /** The groups that there were before the last run of rows. */
  int oldGroups;

  private final GroupLayout layout;
  private final GroupKeys keys;
  private final int width;
  private final List<Supplier<Accumulator>> factories = new ArrayList<>();
  private final long initialBytesLimit;
  private Accumulator[] accumulators = {};
  private long rows;
  private long accumulatorBytes;
  private long largestAccumulator;
  private long variableBytesLimit;

  public GroupTable(GroupLayout layout, TaskContext context, int maxInitialCapacity) {
    this.layout = layout;
    width = layout.width();
    keys = new GroupKeys(layout, strings);
    index = new GroupIndex(keys, width);
    initialBytesLimit = context.grantedBytes() / 4;
    variableBytesLimit = initialBytesLimit;
    for (GroupState state : layout.states()) {
      if (state.kind() == GroupState.Kind.ACCUMULATOR) {
        CallSite site =
            new CallSite(
                state.function(),
                state.constants(),
                context.settings(),
                context.warnings(),
                context.taskIndex());
        factories.add(state.function().accumulators(site));
      }
    }
    resize(Math.max(2, Math.min(maxInitialCapacity, Integer.highestOneBit(INITIAL_WORDS / width))));
    clear();
  }

  /**
   * Finds or makes the groups of the first of some rows, and returns how many those are: at least
   * one, unless the table is full. The keys are the batch's first columns.
   */
  public int find(Batch batch, int from, int count) {
    int taken = Math.min(count, keys.capacity);
    if (layout.keys().isEmpty()) {
      return taken;
    }
    taken = (int) Math.min(taken, (long) ROWS_PER_GROUP * index.capacity);
    oldGroups = size();
    keys.encode(batch, from, taken);
    taken = index.find(taken);
    startAccumulators();
    rows += taken;
    return taken;
  }

  /** As {@link #find}, but each row gets a group of its own, which has no keys. */
  public int append(int count) {
    oldGroups = size();
    index.append(Math.min(count, Math.min(keys.capacity, index.capacity - oldGroups)));
    startAccumulators();
    return size() - oldGroups;
  }

  public GroupLayout layout() {
    return layout;
  }

  public int size() {
    return index.size;
  }

  public int capacity() {
    return index.capacity;
  }

  /** The rows whose groups were found since the table was cleared. */
  public long rows() {
    return rows;
  }

  /** About how many of the {@link #rows} came back to a group of an earlier run. */
  public long revisits() {
    return index.revisits;
  }

  public boolean isFull() {
    return size() == capacity() || variableBytes() > variableBytesLimit;
  }

  /** The most that one accumulator has taken since the table was cleared. */
  public long largestAccumulator() {
    return largestAccumulator;
  }

  /** What the entries, their slots and their strings take. */
  public long usedBytes() {
    return Long.BYTES * (width + 2L) * size() + strings.sizeInBytes();
  }

  /** What the strings and the accumulators take. */
  public long variableBytes() {
    return accumulatorBytes + strings.sizeInBytes();
  }

  /** What the table may come to hold after {@link #grow}. */
  public long bytesAfterGrowing() {
    long groups = nextCapacity();
    return groups * (8L * width + 4 + 4L * factories.size())
        + 4L * GroupIndex.slotsFor(groups)
        + nextBytesLimit();
  }

  /** Whether the arrays can grow and still be indexed by an int. */
  public boolean canGrow() {
    return bytesAfterGrowing() < Integer.MAX_VALUE;
  }

  public void grow() {
    if (size() == capacity()) {
      resize(Math.toIntExact(nextCapacity()));
    }
    variableBytesLimit = nextBytesLimit();
  }

  /** Forgets all groups and keeps the arrays. */
  public void clear() {
    Arrays.fill(accumulators, 0, (size() + 1) * factories.size(), null);
    index.clear();
    keys.forgetCodes();
    strings.clear();
    rows = 0;
    accumulatorBytes = 0;
    largestAccumulator = 0;
    if (layout.keys().isEmpty()) {
      append(1);
      Arrays.fill(index.found, width);
    }
  }

  /** Forgets all groups and frees their room. */
  public void release() {
    Arrays.fill(index.entries, 0, 3 * width, 0);
    index.size = 0;
    accumulators = new Accumulator[0];
    resize(2);
    clear();
    strings.release();
    variableBytesLimit = initialBytesLimit;
  }

  /** The accumulator with a number among those of the entry at an offset. */
  Accumulator accumulator(int entry, int number) {
    return accumulators[entry / width * factories.size() + number];
  }

  /** Takes note of an accumulator's sizes before and after an update. */
  void grew(long before, long after) {
    accumulatorBytes += after - before;
    largestAccumulator = Math.max(largestAccumulator, after);
  }

  private void startAccumulators() {
    for (int number = 0; number < factories.size(); number++) {
      for (int group = oldGroups + 1; group <= size(); group++) {
        Accumulator accumulator = factories.get(number).get();
        accumulators[group * factories.size() + number] = accumulator;
        accumulatorBytes += accumulator.sizeInBytes();
      }
    }
  }

  private long nextCapacity() {
    long groups = capacity();
    return size() < groups ? groups : groups * width < SMALL_WORDS ? 4 * groups : 2 * groups;
  }

  private long nextBytesLimit() {
    return Math.max(variableBytesLimit, variableBytes() + variableBytes() / 8);
  }

  private void resize(int groups) {
    index.resize(groups);
    accumulators = Arrays.copyOf(accumulators, (groups + 1) * factories.size());
  }
}
