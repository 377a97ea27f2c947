package dev.skep.exec.hash;

import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BytesVector;
import dev.skep.exec.vector.LongVector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The build side of a hash join: its rows as whole columns, and chains of row numbers. Keys that
 * are dense integers index the chains directly, so that clustered probes stay sequential.
 */
public final class JoinTable {
  /** What the index takes at most, for reserving memory before it is built. */
  public static final int INDEX_BYTES_PER_ROW = 36;

  private static final int DENSE_SLOTS_PER_ROW = 6;
  private static final int SMALL_RANGE = 1 << 18;

  public final Batch rows;

  /** Whether all the rows of a chain have the probed key, so that it need not be compared. */
  public final boolean exact;

  private final long least;
  private final int shift;

  /** Both hold a row number plus one, so that a fresh array is empty. */
  private final int[] heads;

  private int @Nullable [] links;

  public JoinTable(JoinShape shape, List<Batch> blocks) {
    int size = Math.toIntExact(blocks.stream().mapToLong(Batch::size).sum());
    rows = concatenate(shape, blocks, size);
    long[] hashes =
        shape.hashIsKey()
            ? ((LongVector) rows.column(0)).values
            : KeyHashes.of(rows, shape.keys(), new long[size]);
    boolean[] skipped = unmatchable(shape, rows);
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    for (int row = 0; row < size && shape.hashIsKey(); row++) {
      if (!skipped[row]) {
        min = Math.min(min, hashes[row]);
        max = Math.max(max, hashes[row]);
      }
    }
    long denseLimit = Math.min(1 << 30, Math.max(SMALL_RANGE, (long) DENSE_SLOTS_PER_ROW * size));
    exact = min <= max && Long.compareUnsigned(max - min, denseLimit) < 0;
    least = min;
    shift = Math.max(34, Long.numberOfLeadingZeros(size + size / 2 + 1L));
    heads = new int[exact ? (int) (max - min + 1) : 1 << (64 - shift)];
    link(hashes, skipped, size);
  }

  /** The first row that may have the key with this hash, or -1. */
  public int first(long hash) {
    if (exact) {
      long index = hash - least;
      return index >= 0 && index < heads.length ? heads[(int) index] - 1 : -1;
    }
    return heads[KeyHashes.slot(hash, shift)] - 1;
  }

  /** The next row of the chain, or -1. */
  public int next(int row) {
    return links == null ? -1 : links[row] - 1;
  }

  /** The row of NULLs, if the shape has one. */
  public int nullRow() {
    return rows.size();
  }

  public long sizeInBytes() {
    return rows.sizeInBytes() + 4L * heads.length + 4L * rows.size();
  }

  /** Backwards, so that each chain is in the order of the input. */
  private void link(long[] hashes, boolean[] skipped, int size) {
    for (int row = size - 1; row >= 0; row--) {
      if (!skipped[row]) {
        int slot = exact ? (int) (hashes[row] - least) : KeyHashes.slot(hashes[row], shift);
        if (heads[slot] != 0) {
          if (links == null) {
            links = new int[size];
          }
          links[row] = heads[slot];
        }
        heads[slot] = row + 1;
      }
    }
  }

  private static Batch concatenate(JoinShape shape, List<Batch> blocks, int size) {
    Batch all = Batch.allocate(shape.types(), size + 1);
    for (int column = 0; column < all.width(); column++) {
      if (all.column(column) instanceof BytesVector bytes) {
        long total = 0;
        for (Batch block : blocks) {
          total += ((BytesVector) block.column(column)).usedBytes();
        }
        bytes.reserveBytes(total);
      }
      if (shape.nullRow()) {
        all.column(column).setNull(size);
      }
    }
    blocks.forEach(block -> all.append(block, null, 0, block.size()));
    return all;
  }

  private static boolean[] unmatchable(JoinShape shape, Batch rows) {
    boolean[] unmatchable = new boolean[rows.size()];
    for (int key : shape.keys()) {
      boolean[] nulls = shape.nullSafe().get(key) ? null : rows.column(key).nulls;
      for (int row = 0; nulls != null && row < unmatchable.length; row++) {
        unmatchable[row] |= nulls[row];
      }
    }
    return unmatchable;
  }
}
