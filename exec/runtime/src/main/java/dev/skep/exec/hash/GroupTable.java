package dev.skep.exec.hash;

import dev.skep.exec.function.Accumulator;
import dev.skep.exec.function.CallSite;
import dev.skep.exec.task.TaskContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The groups of an aggregation: entries of {@link GroupLayout#width} longs in order of arrival, and
 * an open-addressed index of their offsets. Generated code walks {@link #slots}, compares and
 * updates {@link #entries}, and calls {@link #insert} for a new group.
 *
 * <p>The table never grows by itself. Its owner is asked before a row when it is {@link #full}, and
 * then grows it or drains and clears it. A table without keys always holds its one group.
 */
public final class GroupTable {
  private static final int INITIAL_WORDS = 1 << 11;

  public final StringPool strings = new StringPool();

  /** The first entry is unused, so that offset 0 can mean an empty slot. */
  public long[] entries;

  public int[] slots;
  public int shift;
  public boolean full;

  /** The rows added since the table was cleared; counted by generated code. */
  public long rows;

  private final GroupLayout layout;
  private final int width;
  private final List<Supplier<Accumulator>> factories = new ArrayList<>();
  private Accumulator[] accumulators;
  private int capacity;
  private int size;
  private long accumulatorBytes;
  private long largestAccumulator;
  private final long initialBytesLimit;
  private long variableBytesLimit;

  public GroupTable(GroupLayout layout, TaskContext context, int maxInitialCapacity) {
    this.layout = layout;
    width = layout.width();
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
    entries = new long[0];
    slots = new int[0];
    accumulators = new Accumulator[0];
    resize(Math.max(2, Math.min(maxInitialCapacity, Integer.highestOneBit(INITIAL_WORDS / width))));
    clear();
  }

  /** Makes a zeroed entry for an empty slot, and returns its offset. */
  public int insert(int slot) {
    int entry = ++size * width;
    slots[slot] = entry;
    for (int i = 0; i < factories.size(); i++) {
      Accumulator accumulator = factories.get(i).get();
      accumulators[size * factories.size() + i] = accumulator;
      accumulatorBytes += accumulator.sizeInBytes();
    }
    full = size == capacity || variableBytes() > variableBytesLimit;
    return entry;
  }

  public void accumulate(int entry, int number, @Nullable Object[] arguments) {
    Accumulator accumulator = accumulator(entry / width - 1, number);
    long before = accumulator.sizeInBytes();
    accumulator.add(arguments);
    grew(before, accumulator.sizeInBytes());
  }

  public void merge(int entry, int number, @Nullable Object partial) {
    Accumulator accumulator = accumulator(entry / width - 1, number);
    long before = accumulator.sizeInBytes();
    accumulator.merge(partial);
    grew(before, accumulator.sizeInBytes());
  }

  public GroupLayout layout() {
    return layout;
  }

  public int size() {
    return size;
  }

  /** The most that one accumulator has taken since the table was cleared. */
  public long largestAccumulator() {
    return largestAccumulator;
  }

  /** What the table may come to hold after {@link #grow}. */
  public long bytesAfterGrowing() {
    long groups = size == capacity ? 2L * capacity : capacity;
    return groups * (8L * width + 8 + 4L * factories.size()) + nextBytesLimit();
  }

  /** Whether the arrays can double and still be indexed by an int. */
  public boolean canGrow() {
    return bytesAfterGrowing() < Integer.MAX_VALUE;
  }

  public void grow() {
    if (size == capacity) {
      resize(2 * capacity);
    }
    variableBytesLimit = nextBytesLimit();
    full = false;
  }

  /** Forgets all groups and keeps the arrays. */
  public void clear() {
    Arrays.fill(entries, 0, (size + 1) * width, 0);
    Arrays.fill(slots, 0);
    Arrays.fill(accumulators, null);
    strings.clear();
    size = 0;
    rows = 0;
    accumulatorBytes = 0;
    largestAccumulator = 0;
    full = false;
    if (layout.keys().isEmpty()) {
      insert(0);
    }
  }

  /** Forgets all groups and keeps room for only so many, a power of two. */
  public void clearAndShrink(int groups) {
    size = 0;
    strings.release();
    variableBytesLimit = initialBytesLimit;
    entries = new long[0];
    resize(groups);
    clear();
  }

  Accumulator accumulator(int group, int number) {
    return accumulators[(group + 1) * layout.accumulators() + number];
  }

  private void grew(long before, long after) {
    accumulatorBytes += after - before;
    largestAccumulator = Math.max(largestAccumulator, after);
    full |= variableBytes() > variableBytesLimit;
  }

  private long nextBytesLimit() {
    return Math.max(variableBytesLimit, variableBytes() + variableBytes() / 8);
  }

  /** What the strings and the accumulators take. */
  public long variableBytes() {
    return accumulatorBytes + strings.sizeInBytes();
  }

  private void resize(int groups) {
    capacity = groups;
    entries = Arrays.copyOf(entries, (groups + 1) * width);
    accumulators = Arrays.copyOf(accumulators, (groups + 1) * factories.size());
    slots = new int[2 * groups];
    shift = Long.numberOfLeadingZeros(slots.length - 1L);
    for (int entry = width; entry <= size * width; entry += width) {
      long hash = 0;
      for (int word = 0; word < layout.keyWords(); word++) {
        hash = KeyHashes.combine(hash, entries[entry + word]);
      }
      int slot = KeyHashes.slot(hash, shift);
      while (slots[slot] != 0) {
        slot = (slot + 1) & (slots.length - 1);
      }
      slots[slot] = entry;
    }
  }
}
