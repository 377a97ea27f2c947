package dev.skep.exec.operator;

import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.DataType;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stable sort of any number of rows. What does not fit in memory goes to disk in sorted runs. */
public final class Sorter {
  private final List<DataType> types;
  private final List<SortColumn> keys;
  private final TaskContext context;
  private final OperatorMemory allowance;
  private final SortedRuns runs;
  private RowStore store;

  public Sorter(List<DataType> types, List<SortColumn> keys, TaskContext context) {
    this.types = types;
    this.keys = keys;
    this.context = context;
    this.allowance = new OperatorMemory(context);
    this.runs = new SortedRuns(types, keys, context);
    this.store = new RowStore(types, context);
  }

  /** Copies the batch's rows. */
  public void add(Batch batch) {
    add(batch, null, 0, batch.size());
  }

  /** Copies rows that are chosen as in {@link Vector#copyFrom}. */
  public void add(Batch batch, int @Nullable [] selected, int from, int count) {
    batch.forEachSlice(
        selected,
        from,
        count,
        context.batchBytes(),
        (start, length, bytes) -> {
          store.add(batch, selected, start, length);
          if (store.isFull() || !allowance.permits(store.footprint())) {
            spill();
          }
        });
  }

  /**
   * Pushes the rows in order while the sink wants more, and does not finish it. The sorter is then
   * empty and can be used again.
   */
  public void drainTo(BatchSink sink) {
    if (runs.isEmpty()) {
      drainStoreTo(sink);
    } else {
      spill();
      runs.drainTo(sink);
    }
  }

  private void spill() {
    if (store.size() > 0) {
      runs.add(this::drainStoreTo);
    }
  }

  private void drainStoreTo(BatchSink sink) {
    store.emit(RadixSort.order(store.rows(), keys), sink);
    store = new RowStore(types, context);
    allowance.hold(0);
  }
}
