package dev.skep.exec.kernel;

import dev.skep.exec.task.Step;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import java.util.List;

/** Picks and reorders columns, which needs no code and no copy. */
public record ColumnsStep(List<Integer> columns, Step next) implements Step {
  @Override
  public BatchSink open(TaskContext context) {
    return new ForwardingSink(next.open(context)) {
      @Override
      public void accept(Batch batch) {
        next.accept(batch.pick(columns));
      }
    };
  }
}
