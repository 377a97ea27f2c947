package dev.skep.exec.operator;

import dev.skep.exec.type.DataType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Bytes;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BytesVector;
import dev.skep.exec.vector.LongVector;
import dev.skep.exec.vector.Vector;
import java.util.Arrays;
import java.util.List;

/** Finds where partitions and groups of peers begin in a stream of sorted batches. */
final class Boundaries {
  /** The row equals the one before it in all keys. */
  static final int NONE = 0;

  static final int NEW_PEERS = 1;
  static final int NEW_PARTITION = 2;

  private final List<Integer> partitionBy;
  private final List<Integer> keys;
  private final Batch previous;
  private final LongVector marks = new LongVector(PrimitiveType.TINYINT, 0);

  Boundaries(List<DataType> types, List<Integer> partitionBy, List<SortColumn> keys) {
    this.partitionBy = partitionBy;
    this.keys = keys.stream().map(SortColumn::column).toList();
    this.previous = Batch.allocate(types, 1);
  }

  /** What begins at each row of the stream's next batch. Valid until the next call. */
  LongVector mark(Batch batch) {
    marks.ensureCapacity(batch.size());
    if (batch.size() > 0) {
      Arrays.fill(marks.values, 0, batch.size(), NONE);
      marks.values[0] = previous.size() == 0 ? NEW_PARTITION : NONE;
      mark(batch, partitionBy, NEW_PARTITION);
      mark(batch, keys, NEW_PEERS);
      previous.reset();
      previous.append(batch, null, batch.size() - 1, 1);
    }
    return marks;
  }

  private void mark(Batch batch, List<Integer> columns, int mark) {
    for (int index : columns) {
      Vector column = batch.column(index);
      if (marks.values[0] == NONE && differ(previous.column(index), 0, column, 0)) {
        marks.values[0] = mark;
      }
      markChanges(column, batch.size(), mark, marks.values);
    }
  }

  /** Raises the mark of each row after the first whose value is not that of the row before. */
  static void markChanges(Vector column, int rows, int mark, long[] marks) {
    if (column instanceof LongVector longs && column.nulls == null) {
      for (int row = 1; row < rows; row++) {
        marks[row] = Math.max(marks[row], longs.values[row] == longs.values[row - 1] ? NONE : mark);
      }
      return;
    }
    for (int row = 1; row < rows; row++) {
      if (marks[row] < mark && differ(column, row - 1, column, row)) {
        marks[row] = mark;
      }
    }
  }

  private static boolean differ(Vector a, int aRow, Vector b, int bRow) {
    return (a.isNull(aRow) || b.isNull(bRow))
        ? a.isNull(aRow) != b.isNull(bRow)
        : (a instanceof BytesVector x && b instanceof BytesVector y)
            ? !Bytes.equal(
                x.data, x.start(aRow), x.length(aRow), y.data, y.start(bRow), y.length(bRow))
            : a.compare(aRow, b, bRow) != 0;
  }
}
