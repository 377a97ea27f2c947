package dev.skep.exec.operator;

import dev.skep.exec.type.DataType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.LongVector;
import java.util.List;

/** Finds where partitions and groups of peers begin in a stream of sorted batches. */
final class Boundaries {
  /** The row equals the one before it in all keys. */
  static final int NONE = 0;

  static final int NEW_PEERS = 1;
  static final int NEW_PARTITION = 2;

  private final RowComparator byPartition;
  private final RowComparator byKeys;
  private final Batch previous;
  private final LongVector marks = new LongVector(PrimitiveType.TINYINT, 0);

  Boundaries(List<DataType> types, List<Integer> partitionBy, List<SortColumn> keys) {
    this.byPartition = new RowComparator(SortColumn.grouping(partitionBy));
    this.byKeys = new RowComparator(keys);
    this.previous = Batch.allocate(types, 1);
  }

  /** What begins at each row of the stream's next batch. Valid until the next call. */
  LongVector mark(Batch batch) {
    marks.ensureCapacity(batch.size());
    if (batch.size() > 0) {
      marks.values[0] = previous.size() == 0 ? NEW_PARTITION : between(previous, 0, batch, 0);
      for (int row = 1; row < batch.size(); row++) {
        marks.values[row] = between(batch, row - 1, batch, row);
      }
      previous.reset();
      previous.append(batch, null, batch.size() - 1, 1);
    }
    return marks;
  }

  private int between(Batch before, int beforeRow, Batch batch, int row) {
    if (byPartition.compare(before, beforeRow, batch, row) != 0) {
      return NEW_PARTITION;
    }
    return byKeys.compare(before, beforeRow, batch, row) != 0 ? NEW_PEERS : NONE;
  }
}
