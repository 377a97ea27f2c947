package dev.skep.exec.write;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.type.Field;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.exec.vector.Vector;
import java.util.List;

/** Refuses rows that have NULL where their table allows none. */
public final class NotNullCheck implements BatchSink {
  private final BatchSink next;
  private final String table;
  private final List<Field> schema;
  private final List<Integer> columns;

  private NotNullCheck(BatchSink next, String table, List<Field> schema, List<Integer> columns) {
    this.next = next;
    this.table = table;
    this.schema = schema;
    this.columns = columns;
  }

  /**
   * @param columns the indexes of those that must hold a value
   */
  public static BatchSink before(
      BatchSink next, String table, List<Field> schema, List<Integer> columns) {
    return columns.isEmpty() ? next : new NotNullCheck(next, table, schema, columns);
  }

  @Override
  public void accept(Batch batch) {
    for (int column : columns) {
      Vector vector = batch.column(column);
      for (int row = 0; vector.nulls != null && row < batch.size(); row++) {
        if (vector.isNull(row)) {
          throw ErrorCode.CONSTRAINT_VIOLATED.raise(
              "the column %s of %s is NOT NULL, but a row has NULL in it"
                  .formatted(schema.get(column).name(), table));
        }
      }
    }
    next.accept(batch);
  }

  @Override
  public void finish() {
    next.finish();
  }
}
