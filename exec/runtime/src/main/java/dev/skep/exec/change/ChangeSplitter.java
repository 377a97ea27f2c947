package dev.skep.exec.change;

import dev.skep.exec.format.RowAction;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * For layouts with delete files, in which an update is a delete and an insert. Both sinks get their
 * rows in the order in which they came.
 *
 * @param deletes takes the whole change rows of DELETE and UPDATE
 * @param inserts takes the table's columns of INSERT and UPDATE
 */
public record ChangeSplitter(ChangeColumns columns, BatchSink deletes, BatchSink inserts)
    implements BatchSink {
  @Override
  public void accept(Batch changes) {
    pass(changes, row -> columns.actionOf(changes, row) != RowAction.INSERT, deletes);
    pass(
        changes.pick(columns.values()),
        row -> columns.actionOf(changes, row) != RowAction.DELETE,
        inserts);
  }

  @Override
  public void finish() {
    deletes.finish();
    inserts.finish();
  }

  /** Hands on the rows that pass a test, if there are any. */
  static void pass(Batch batch, IntPredicate test, BatchSink sink) {
    int[] rows = IntStream.range(0, batch.size()).filter(test).toArray();
    if (rows.length > 0) {
      sink.accept(rows.length == batch.size() ? batch : batch.copy(rows, 0, rows.length));
    }
  }
}
