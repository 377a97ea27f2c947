package dev.skep.exec.vector;

import dev.skep.exec.type.DataType;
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
  /** The rows that a producer aims at. A consumer must take any number. */
  public static final int ROWS = 2048;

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
    }
    size++;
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
      bytes += 64 + column(i).sizeInBytes();
    }
    return bytes;
  }
}
