package dev.skep.exec.operator;

import dev.skep.exec.function.Accumulator;
import dev.skep.exec.memory.Heap;
import dev.skep.exec.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Any aggregate over a moving frame, in constant amortized time a row and with no need to take a
 * row out of an accumulator.
 *
 * <p>The frame is cut at a pivot. The rows from the pivot on are in one accumulator. For those
 * before it we keep suffixes: the partial state from a row up to the pivot. A result merges one
 * suffix with the accumulator, and when the frame's start passes the pivot, the pivot jumps to the
 * frame's end. Suffixes are kept for every row only in the block where the frame starts, and
 * otherwise for one row a block.
 */
final class SlidingState implements FrameAggregate.State {
  /** A frame this short is cheaper to add up again. */
  private static final int SHORT_FRAME = 8;

  private static final int BLOCK_ROWS = 512;

  private final Supplier<Accumulator> accumulators;
  private final ArgumentReader head;
  private final ArgumentReader tail;

  /** The suffixes from the starts of the blocks after the current one, the nearest last. */
  private final List<@Nullable Object> blockSuffixes = new ArrayList<>();

  /** The suffixes from the rows of the current block, its first row last. */
  private final List<@Nullable Object> rowSuffixes = new ArrayList<>();

  private Accumulator sincePivot;
  private long pivot;
  private long added;
  private long blockEnd;

  SlidingState(Supplier<Accumulator> accumulators, List<Integer> arguments, WindowRows rows) {
    this.accumulators = accumulators;
    this.head = new ArgumentReader(arguments, rows);
    this.tail = new ArgumentReader(arguments, rows);
    this.sincePivot = accumulators.get();
  }

  @Override
  public void startPartition(long start, long end) {
    movePivot(start);
  }

  @Override
  public @Nullable Object over(long start, long end) {
    if (start > pivot && end - start <= SHORT_FRAME) {
      movePivot(start);
    } else if (start > pivot) {
      movePivot(end);
      keepBlockSuffixes(start);
    }
    head.addTo(sincePivot, added, end);
    added = end;
    Heap.checkState(sincePivot.sizeInBytes(), "the frame of a window function");
    if (start == pivot) {
      return sincePivot.result();
    }
    Accumulator whole = accumulators.get();
    whole.merge(suffixFrom(start));
    if (end > pivot) {
      whole.merge(Values.retain(sincePivot.partial()));
    }
    return whole.result();
  }

  private void movePivot(long row) {
    pivot = row;
    added = row;
    sincePivot = accumulators.get();
  }

  /** Blocks are counted back from the pivot. */
  private void keepBlockSuffixes(long start) {
    blockSuffixes.clear();
    rowSuffixes.clear();
    for (blockEnd = pivot; blockEnd - BLOCK_ROWS > start; blockEnd -= BLOCK_ROWS) {
      blockSuffixes.add(suffix(blockEnd - BLOCK_ROWS, blockEnd, lastOf(blockSuffixes)));
    }
  }

  private @Nullable Object suffixFrom(long start) {
    for (; start >= blockEnd; blockEnd += BLOCK_ROWS) {
      blockSuffixes.remove(blockSuffixes.size() - 1);
      rowSuffixes.clear();
    }
    for (long row = blockEnd - 1 - rowSuffixes.size(); row >= start; row--) {
      Object rest = lastOf(rowSuffixes.isEmpty() ? blockSuffixes : rowSuffixes);
      rowSuffixes.add(suffix(row, row + 1, rest));
    }
    return rowSuffixes.get((int) (blockEnd - 1 - start));
  }

  /** The suffix from {@code from}, given that {@code rest} is the one from {@code to}. */
  private @Nullable Object suffix(long from, long to, @Nullable Object rest) {
    Accumulator accumulator = accumulators.get();
    tail.addTo(accumulator, from, to);
    if (to < pivot) {
      accumulator.merge(rest);
    }
    return accumulator.partial();
  }

  private static @Nullable Object lastOf(List<@Nullable Object> suffixes) {
    return suffixes.isEmpty() ? null : suffixes.get(suffixes.size() - 1);
  }
}
