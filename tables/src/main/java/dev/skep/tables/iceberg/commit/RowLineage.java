package dev.skep.tables.iceberg.commit;

import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.LongVector;
import dev.skep.exec.vector.Vector;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.apache.iceberg.DataFile;
import org.jspecify.annotations.Nullable;

/**
 * From version 3 on, a row has an id and the sequence number of its last change. Unless it stores
 * them it inherits them from its file, so they must be spelled out when it moves to another.
 */
final class RowLineage {
  private RowLineage() {}

  /** Takes rows that end in the id, the sequence number and the position, and drops the last. */
  static Batch completed(Batch rows, DataFile file) {
    Vector[] columns = new Vector[rows.width() - 1];
    Arrays.setAll(columns, rows::column);
    // A file from before the table had version 3 may have nothing to inherit.
    Long firstId = file.firstRowId();
    if (firstId != null) {
      long[] positions = ((LongVector) rows.column(columns.length)).values;
      int id = columns.length - 2;
      columns[id] = filled(columns[id], rows.size(), row -> firstId + positions[row]);
      columns[id + 1] = filled(columns[id + 1], rows.size(), row -> file.dataSequenceNumber());
    }
    return new Batch(columns, rows.size());
  }

  private static Vector filled(Vector stored, int size, IntFunction<@Nullable Long> inherited) {
    Vector filled = Vector.of(stored.type, size);
    for (int row = 0; row < size; row++) {
      filled.set(row, stored.isNull(row) ? inherited.apply(row) : stored.get(row));
    }
    return filled;
  }
}
