package dev.skep.exec.kernel;

import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.DataType;
import dev.skep.exec.value.Values;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.exec.vector.BytesVector;
import dev.skep.exec.vector.ObjectVector;
import dev.skep.exec.vector.Vector;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/**
 * Ends a pipeline in a batch. The loop writes only the columns that it computes. For a column that
 * comes unchanged from the input or from a join's table it records row numbers on that source's
 * track, and the values are gathered afterwards, a column at a time, or not copied at all.
 */
public final class RowCollector implements KernelOutput {
  /** The track of the kernel's input batch. */
  public static final int INPUT_TRACK = 0;

  private static final int MAX_CELLS = 1 << 18;
  private static final int LARGEST_DICTIONARY = 1 << 15;

  /** Where an output column comes from: column {@code column} of a track's source, or the loop. */
  public record Origin(DataType type, int track, int column) implements Serializable {
    public static Origin computed(DataType type) {
      return new Origin(type, -1, -1);
    }
  }

  /** Makes a task's collector. */
  public record Plan(List<Origin> origins, int tracks) implements KernelOutput.Factory {
    @Override
    public KernelOutput open(TaskContext context, BatchSink next) {
      return new RowCollector(this, context.batchBytes(), next);
    }
  }

  /** The rows that fit; the arrays of the tracks and computed columns never change. */
  public final int capacity;

  public final Vector[] columns;
  public final int[][] tracks;

  /** Each track's source; the loop fills in its joins' tables. */
  public final Batch[] sources;

  public int size;

  /** The bytes that computed text and nested values may yet take before the rows are passed on. */
  public long room;

  private final List<Origin> origins;
  private final long batchBytes;
  private final BatchSink next;
  private int[] selected = new int[0];
  private int selectedCount;

  private RowCollector(Plan plan, long batchBytes, BatchSink next) {
    this.batchBytes = batchBytes;
    room = batchBytes;
    this.origins = plan.origins();
    this.next = next;
    capacity = Math.max(64, Math.min(2 * Batch.ROWS, MAX_CELLS / (origins.size() + 1)));
    columns = new Vector[origins.size()];
    Arrays.setAll(
        columns, i -> Vector.of(origins.get(i).type(), origins.get(i).track() < 0 ? capacity : 0));
    tracks = new int[plan.tracks()][capacity];
    sources = new Batch[plan.tracks()];
  }

  @Override
  public void beginBatch(Batch batch, int[] rows, int count) {
    sources[INPUT_TRACK] = batch;
    selected = rows;
    selectedCount = count;
  }

  @Override
  public void endBatch() {
    flush();
  }

  public void set(BytesVector column, int row, byte[] bytes, int start, int length) {
    column.set(row, bytes, start, length);
    room -= length;
  }

  public void set(ObjectVector column, int row, Object value) {
    column.set(row, value);
    room -= Values.sizeInBytes(value);
  }

  /** Passes on the rows collected so far. */
  public void flush() {
    if (size == 0) {
      return;
    }
    boolean wholeInput = isWholeInput();
    Vector[] output = columns.clone();
    for (int i = 0; i < output.length; i++) {
      Origin origin = origins.get(i);
      if (origin.track() == INPUT_TRACK) {
        Vector source = sources[INPUT_TRACK].column(origin.column(), selected, selectedCount);
        output[i] = wholeInput ? source : gather(source, tracks[INPUT_TRACK], columns[i]);
      } else if (origin.track() > 0) {
        output[i] = gatherFromTable(sources[origin.track()], origin, columns[i]);
      }
    }
    next.accept(new Batch(output, size));
    for (Vector column : columns) {
      column.reset();
    }
    size = 0;
    room = batchBytes;
  }

  private boolean isWholeInput() {
    int[] rows = tracks[INPUT_TRACK];
    boolean whole = size == sources[INPUT_TRACK].size();
    for (int i = 0; whole && i < size; i++) {
      whole = rows[i] == i;
    }
    return whole;
  }

  /** A small table's text goes on as a dictionary, so that later steps look at each value once. */
  private Vector gatherFromTable(Batch table, Origin origin, Vector target) {
    Vector source = table.column(origin.column());
    if (source instanceof BytesVector text && table.size() <= LARGEST_DICTIONARY) {
      ((BytesVector) target).pointAtEntries(text, tracks[origin.track()], size);
      return target;
    }
    return gather(source, tracks[origin.track()], target);
  }

  private Vector gather(Vector source, int[] rows, Vector target) {
    if (source instanceof BytesVector bytes) {
      ((BytesVector) target).pointAt(bytes, rows, size);
    } else {
      target.copyFrom(source, rows, 0, size, 0);
    }
    return target;
  }
}
