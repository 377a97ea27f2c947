package dev.skep.exec.operator;

import dev.skep.exec.task.Step;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.DataType;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import java.util.List;

/** Passes its input on in order. Rows that tie keep the order in which they came. */
public record SortStep(List<DataType> types, List<SortColumn> keys, Step next) implements Step {
  @Override
  public BatchSink open(TaskContext context) {
    BatchSink downstream = next.open(context);
    Sorter sorter = new Sorter(types, keys, context);
    return new BatchSink() {
      @Override
      public void accept(Batch batch) {
        sorter.add(batch);
      }

      @Override
      public void finish() {
        sorter.drainTo(downstream);
        downstream.finish();
      }

      @Override
      public boolean wantsMore() {
        return downstream.wantsMore();
      }
    };
  }
}
