package dev.skep.exec.shuffle;

import dev.skep.exec.task.Step;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.DataType;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import java.util.List;

/** Ends a pipeline by keeping its rows for a later job, a broadcast or the user. */
public record StoreStep(List<DataType> types) implements Step {

  @Override
  public BatchSink open(TaskContext context) {
    BlockBuilder builder = new BlockBuilder(types, context.batchBytes(), context.exchange()::store);
    return new BatchSink() {
      @Override
      public void accept(Batch batch) {
        builder.add(batch, null, 0, batch.size());
      }

      @Override
      public void finish() {
        builder.flush();
      }
    };
  }
}
