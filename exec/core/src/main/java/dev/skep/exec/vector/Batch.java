package dev.skep.exec.vector;

import dev.skep.exec.type.DataType;
import dev.skep.exec.value.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows as columns. A batch that is handed to a {@link BatchSink} is only lent: the sink does not
 * change it, and copies what it keeps.
 *
 * <p>A reader's batch may decode its columns late, and only for the rows that passed the filters so
 * far; see {@link Loader}.
 */
public final class Batch {
  /**
   * The rows that a producer aims at, unless fewer reach the budget's bytes for a batch. A consumer
   * must take any number, and copies them in {@linkplain #forEachSlice slices}.
   */
  public static final int ROWS = 2048;

  /** The headers of a vector and of its arrays. */
  private static final int VECTOR_BYTES = 96;

  /** Takes a run of the chosen rows, and what a copy of it would take. */
  public interface SliceAction {
    void accept(int from, int count, long bytes);
  }

  /** Decodes a column of the current batch when it is first asked for. */
  public interface Loader {
    /**
     * Called at most once per column and batch, and perhaps not at all.
     *
     * @param rows the ascending rows that must be valid, in its first {@code count} places; null
     *     for all rows. Values and nulls lie at their own row numbers either way.
     */
    Vector load(int column, int @Nullable [] rows, int count);
  }

  private final Vector[] columns;
  private final boolean[] pending;
  private final @Nullable Loader loader;
  private int size;
  private long appendedBytes;

  public Batch(Vector[] columns, int size) {
    this.columns = columns;
    this.pending = new boolean[columns.length];
    this.loader = null;
    this.size = size;
  }

  /** A batch whose columns come from {@code loader} after each {@link #advance}. */
  public Batch(int width, Loader loader) {
    this.columns = new Vector[width];
    this.pending = new boolean[width];
    this.loader = loader;
  }

  /** An empty batch with room for {@code capacity} rows. */
  public static Batch allocate(List<DataType> types, int capacity) {
    Vector[] columns = new Vector[types.size()];
    Arrays.setAll(columns, i -> Vector.of(types.get(i), capacity));
    return new Batch(columns, 0);
  }

  public int size() {
    return size;
  }

  public void setSize(int size) {
    this.size = size;
  }

  public int width() {
    return columns.length;
  }

  /** Starts a loader's next batch. */
  public void advance(int rows) {
    size = rows;
    Arrays.fill(pending, true);
  }

  public Vector column(int index) {
    return column(index, null, size);
  }

  /**
   * A column that is valid at least in the given rows. Later calls for the same column and batch
   * may only ask for a subset of them.
   */
  public Vector column(int index, int @Nullable [] rows, int count) {
    if (pending[index] && loader != null) {
      pending[index] = false;
      columns[index] = loader.load(index, count == size ? null : rows, count);
    }
    return columns[index];
  }

  /** Some of the columns, not copied. */
  public Batch pick(List<Integer> indexes) {
    Vector[] picked = new Vector[indexes.size()];
    Arrays.setAll(picked, i -> column(indexes.get(i)));
    return new Batch(picked, size);
  }

  /** Empties the batch to be filled again. */
  public void reset() {
    size = 0;
    appendedBytes = 0;
    for (Vector column : columns) {
      column.reset();
    }
  }

  /** Appends rows of another batch, chosen as in {@link Vector#copyFrom}. */
  public void append(Batch source, int @Nullable [] rows, int from, int count) {
    for (int i = 0; i < columns.length; i++) {
      columns[i].copyFrom(source.column(i), rows, from, count, size);
    }
    size += count;
  }

  /** Appends one row of boxed values. */
  public void appendRow(List<?> values) {
    for (int i = 0; i < columns.length; i++) {
      columns[i].ensureCapacity(size + 1);
      columns[i].set(size, values.get(i));
      appendedBytes += Values.sizeInBytes(values.get(i));
    }
    size++;
  }

  /** Whether a batch that is filled by {@link #appendRow} has enough rows or bytes. */
  public boolean isFull(long maxBytes) {
    return size >= ROWS || (size > 0 && appendedBytes >= maxBytes);
  }

  /**
   * Cuts rows, chosen as in {@link Vector#copyFrom}, into runs whose copy takes at most {@code
   * maxBytes}. A larger row is a run of its own.
   */
  public void forEachSlice(
      int @Nullable [] rows, int from, int count, long maxBytes, SliceAction action) {
    int step = count;
    for (int done = 0; done < count; ) {
      int taken = Math.min(step, count - done);
      long bytes = bytesOf(rows, from + done, taken, taken == 1 ? Long.MAX_VALUE : maxBytes);
      if (bytes > maxBytes && taken > 1) {
        step = (taken + 1) / 2;
      } else {
        action.accept(from + done, taken, bytes);
        done += taken;
        step = bytes <= maxBytes / 2 ? 2 * taken : taken;
      }
    }
  }

  private long bytesOf(int @Nullable [] rows, int from, int count, long enough) {
    long bytes = 0;
    for (int i = 0; i < columns.length && bytes <= enough; i++) {
      bytes += column(i).bytesOf(rows, from, count, enough - bytes);
    }
    return bytes;
  }

  /** A copy that can be kept, of rows chosen as in {@link Vector#copyFrom}. */
  public Batch copy(int @Nullable [] rows, int from, int count) {
    Batch copy = allocate(types(), count);
    copy.append(this, rows, from, count);
    return copy;
  }

  public Batch copy() {
    return copy(null, 0, size);
  }

  public List<DataType> types() {
    List<DataType> types = new ArrayList<>(columns.length);
    for (int i = 0; i < columns.length; i++) {
      types.add(column(i).type);
    }
    return types;
  }

  public long sizeInBytes() {
    long bytes = 64;
    for (int i = 0; i < columns.length; i++) {
      bytes += VECTOR_BYTES + column(i).sizeInBytes();
    }
    return bytes;
  }
}
