package dev.skep.exec.hash;

import dev.skep.exec.format.ColumnRange;
import dev.skep.exec.type.DataType;
import dev.skep.exec.value.Boxing;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.LongVector;
import dev.skep.exec.vector.Vector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The values of one join key on the side that was read first, as a filter for the other side: a
 * bitmap for integers in a modest range, and otherwise a Bloom filter. NULL never passes.
 */
public final class KeyFilter {
  private static final VarHandle WORDS = MethodHandles.arrayElementVarHandle(long[].class);
  private static final long MAX_BITMAP_BITS = 1L << 28;
  private static final int BLOOM_BITS_PER_KEY = 16;

  private final DataType type;
  private final long least;
  private final long greatest;
  private final boolean bitmap;
  private final long[] bits;

  /**
   * The blocks are read twice: once for the range of the keys, and once for the keys. Either time,
   * several threads may give them at once.
   */
  public KeyFilter(DataType type, int column, long maxBytes, Consumer<Consumer<Batch>> blocks) {
    this.type = type;
    KeyRange range = new KeyRange();
    AtomicLong count = new AtomicLong();
    blocks.accept(
        block -> {
          count.addAndGet(block.size());
          if (block.column(column) instanceof LongVector longs) {
            range.add(longs, 0, block.size());
          }
        });
    least = range.least();
    greatest = range.greatest();
    long maxBits = Math.min(MAX_BITMAP_BITS, Long.highestOneBit(8 * maxBytes | 64));
    long bloomBits = Math.min(maxBits, Long.highestOneBit(count.get() * BLOOM_BITS_PER_KEY + 64));
    long bitmapLimit = Math.min(maxBits, Math.max(1L << 23, 16 * bloomBits));
    bitmap = range.isNarrowerThan(bitmapLimit);
    bits = new long[(int) (bitmap ? (greatest - least) / 64 + 1 : bloomBits / 64)];
    blocks.accept(block -> add(block.column(column), block.size()));
  }

  /** The bounds of the keys as a hint for a reader's column of the given type, if there are any. */
  public Optional<ColumnRange> range(int column, DataType columnType) {
    if (least > greatest) {
      return Optional.empty();
    }
    Object low = Boxing.fromLong(columnType, least);
    Object high = Boxing.fromLong(columnType, greatest);
    // A narrower integer column may be unable to hold the bounds.
    return Boxing.low(low) == least && Boxing.low(high) == greatest
        ? Optional.of(new ColumnRange(column, low, high))
        : Optional.empty();
  }

  public boolean mayContain(@Nullable Object value) {
    Vector vector = Vector.of(type, 1);
    vector.set(0, value);
    return select(vector, new int[1], 1) == 1;
  }

  /** Keeps, at the front of {@code rows}, those that may have a match; returns how many. */
  public int select(Vector vector, int[] rows, int count) {
    int present = KeyColumns.withoutNulls(vector, rows, count);
    return bitmap
        ? selectByBitmap(((LongVector) vector).values, rows, present)
        : selectByBloom(vector, rows, present);
  }

  public long sizeInBytes() {
    return 8L * bits.length;
  }

  /** Gathers 64 verdicts in a word first, so that only the rows that pass are written. */
  private int selectByBitmap(long[] values, int[] rows, int count) {
    int kept = 0;
    for (int from = 0; from < count; from += Long.SIZE) {
      long passed = verdicts(values, rows, from, Math.min(count, from + Long.SIZE));
      for (; passed != 0; passed &= passed - 1) {
        rows[kept++] = rows[from + Long.numberOfTrailingZeros(passed)];
      }
    }
    return kept;
  }

  private long verdicts(long[] values, int[] rows, int from, int to) {
    long span = greatest - least;
    long passed = 0;
    for (int i = to - 1; i >= from; i--) {
      long index = values[rows[i]] - least;
      // Free of branches, which would be mispredicted half the time.
      long inRange = ~(index | (span - index)) >> 63;
      passed = 2 * passed + ((bits[(int) ((index & inRange) >>> 6)] >>> index) & inRange & 1);
    }
    return passed;
  }

  private int selectByBloom(Vector vector, int[] rows, int count) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      long hash = KeyHashes.mix(KeyHashes.word(vector, row), 0);
      rows[kept] = row;
      kept += (~bits[bloomWord(hash)] & bloomMask(hash)) == 0 ? 1 : 0;
    }
    return kept;
  }

  /** Neighbouring keys often share a word, which is then written once. */
  private void add(Vector vector, int size) {
    int word = 0;
    long pending = 0;
    for (int row = 0; row < size; row++) {
      if (vector.isNull(row)) {
        continue;
      }
      long key =
          bitmap
              ? ((LongVector) vector).values[row] - least
              : KeyHashes.mix(KeyHashes.word(vector, row), 0);
      int target = bitmap ? (int) (key >>> 6) : bloomWord(key);
      if (target != word) {
        set(word, pending);
        word = target;
        pending = 0;
      }
      pending |= bitmap ? 1L << key : bloomMask(key);
    }
    set(word, pending);
  }

  private void set(int word, long mask) {
    if ((~bits[word] & mask) != 0) {
      long unused = (long) WORDS.getAndBitwiseOr(bits, word, mask);
    }
  }

  private int bloomWord(long hash) {
    return (int) (hash >>> 32) & (bits.length - 1);
  }

  /** Three bits of one word, so that a test touches one cache line. */
  private static long bloomMask(long hash) {
    return 1L << hash | 1L << (hash >>> 6) | 1L << (hash >>> 12);
  }
}
