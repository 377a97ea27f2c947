package dev.skep.exec.hash;

import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.LongVector;
import dev.skep.exec.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * The build side of a hash join: its rows as whole columns, and for each key a chain of the rows
 * that have it, in the order of the input. Dense integers index the chains directly, so that
 * clustered probes stay sequential; other keys are found through {@link TaggedSlots}.
 *
 * <p>Either index is cut into partitions that fit the cache. The rows are first sorted by
 * partition, a piece at a time, and then each partition is filled, so no two threads meet.
 */
public final class JoinTable {
  /** What the index takes at most, for reserving memory before it is built. */
  public static final int INDEX_BYTES_PER_ROW = 36;

  private static final int DENSE_SLOTS_PER_ROW = 6;
  private static final int SMALL_RANGE = 1 << 18;
  private static final int PIECE_ROWS = 1 << 15;
  private static final int MAX_PARTITIONS = 512;

  public final Batch rows;

  final Vector[] keys;
  final List<Boolean> nullSafe;

  /** Empty if the keys are dense. */
  public final TaggedSlots slots;

  private final long least;

  /** Both hold a row number plus one, so that a fresh array is empty. */
  private final int @Nullable [] heads;

  private final int @Nullable [] links;

  /**
   * Some rows' entries, sorted by partition. An entry is a tag or a dense index, above the row's
   * number plus one.
   */
  private record Piece(long[] entries, int[] starts) {}

  public JoinTable(JoinShape shape, List<Batch> blocks) {
    this(shape, blocks, new SharedWork());
  }

  public JoinTable(JoinShape shape, List<Batch> blocks, SharedWork work) {
    rows = BlockMerge.of(shape.types(), blocks, shape.nullRow(), work);
    nullSafe = shape.nullSafe();
    keys = new Vector[nullSafe.size()];
    Arrays.setAll(keys, rows::column);
    int size = rows.size();
    Piece[] pieces = new Piece[size / PIECE_ROWS + 1];
    KeyRange range = new KeyRange();
    if (shape.hashIsKey()) {
      work.forEach(
          pieces.length,
          piece -> range.add((LongVector) keys[0], firstRow(piece), firstRow(piece + 1)));
    }
    long denseLimit = Math.min(1 << 30, Math.max(SMALL_RANGE, (long) DENSE_SLOTS_PER_ROW * size));
    least = range.least();
    heads = range.isNarrowerThan(denseLimit) ? new int[(int) (range.greatest() - least + 1)] : null;

    int partitions = Math.min(MAX_PARTITIONS, Integer.highestOneBit(2 * pieces.length - 1));
    work.forEach(pieces.length, piece -> pieces[piece] = sortPiece(piece, partitions));
    slots = new TaggedSlots(heads == null ? counts(pieces, partitions) : new int[1]);
    int[] chained = new int[size];
    AtomicBoolean repeats = new AtomicBoolean();
    work.forEach(
        partitions,
        partition -> {
          // Backwards, so that each chain is in the order of the input.
          for (int piece = pieces.length - 1; piece >= 0; piece--) {
            if (link(pieces[piece], partition, chained)) {
              repeats.set(true);
            }
          }
        });
    links = repeats.get() ? chained : null;
  }

  /** The first row with this key, or -1. Only for a shape whose hash is its key. */
  public int first(long key) {
    if (heads != null) {
      long index = key - least;
      return index >= 0 && index < heads.length ? heads[(int) index] - 1 : -1;
    }
    long[] values = ((LongVector) keys[0]).values;
    long code = TaggedSlots.code(key);
    int slot = slots.seek(code);
    while (slot >= 0 && values[slots.row(slot)] != key) {
      slot = slots.seekAfter(slot, code);
    }
    return slot < 0 ? -1 : slots.row(slot);
  }

  /** The next row with the same key, or -1. */
  public int next(int row) {
    return links == null ? -1 : links[row] - 1;
  }

  /** The row of NULLs, if the shape has one. */
  public int nullRow() {
    return rows.size();
  }

  public long sizeInBytes() {
    return rows.sizeInBytes()
        + slots.sizeInBytes()
        + (heads == null ? 0 : 4L * heads.length)
        + (links == null ? 0 : 4L * links.length);
  }

  boolean isDense() {
    return heads != null;
  }

  private int firstRow(int piece) {
    return (int) Math.min(rows.size(), (long) piece * PIECE_ROWS);
  }

  private Piece sortPiece(int piece, int partitions) {
    int from = firstRow(piece);
    int[] selected = new int[firstRow(piece + 1) - from];
    for (int i = 0; i < selected.length; i++) {
      selected[i] = from + i;
    }
    int count = KeyColumns.matchable(keys, nullSafe, selected, selected.length);
    long[] codes = new long[count];
    KeyColumns.hash(keys, selected, count, codes);
    encode(codes, partitions);
    return sort(codes, selected, partitions);
  }

  /** Makes of each hash a tag or a dense index, above bits whose lowest give the partition. */
  private void encode(long[] hashes, int partitions) {
    if (heads == null) {
      TaggedSlots.encode(hashes, hashes.length);
      return;
    }
    int shift = Integer.SIZE - Integer.numberOfLeadingZeros((heads.length - 1) / partitions);
    for (int i = 0; i < hashes.length; i++) {
      long index = hashes[i] - least;
      hashes[i] = index << 32 | index >>> shift;
    }
  }

  private static Piece sort(long[] codes, int[] selected, int partitions) {
    if (partitions == 1) {
      for (int i = 0; i < codes.length; i++) {
        codes[i] = TaggedSlots.entry(codes[i], selected[i]);
      }
      return new Piece(codes, new int[] {0, codes.length});
    }
    int mask = partitions - 1;
    int[] starts = new int[partitions + 2];
    for (long code : codes) {
      starts[((int) code & mask) + 2]++;
    }
    for (int i = 1; i < starts.length; i++) {
      starts[i] += starts[i - 1];
    }
    long[] entries = new long[codes.length];
    for (int i = 0; i < codes.length; i++) {
      entries[starts[((int) codes[i] & mask) + 1]++] = TaggedSlots.entry(codes[i], selected[i]);
    }
    return new Piece(entries, starts);
  }

  private static int[] counts(Piece[] pieces, int partitions) {
    int[] counts = new int[partitions];
    for (Piece piece : pieces) {
      for (int partition = 0; partition < partitions; partition++) {
        counts[partition] += piece.starts[partition + 1] - piece.starts[partition];
      }
    }
    return counts;
  }

  /** Puts each row at the head of its chain. Returns whether any chain had a row before. */
  private boolean link(Piece piece, int partition, int[] chained) {
    boolean repeats = false;
    for (int i = piece.starts[partition + 1] - 1; i >= piece.starts[partition]; i--) {
      long entry = piece.entries[i];
      int former;
      if (heads == null) {
        former = slots.put(partition, entry, keys);
      } else {
        former = heads[(int) (entry >>> 32)];
        heads[(int) (entry >>> 32)] = (int) entry;
      }
      if (former != 0) {
        chained[(int) entry - 1] = former;
        repeats = true;
      }
    }
    return repeats;
  }
}
