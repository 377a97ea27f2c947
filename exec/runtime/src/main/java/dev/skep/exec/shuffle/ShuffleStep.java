package dev.skep.exec.shuffle;

import dev.skep.exec.task.Exchange;
import dev.skep.exec.task.Step;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.DataType;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import java.util.List;

/** Ends a map pipeline by sending its rows to input {@code tag} of the reduce tasks. */
public record ShuffleStep(List<DataType> types, int tag, Partitioner partitioner) implements Step {
  public static final String SHUFFLED_ROWS = "shuffled rows";

  @Override
  public BatchSink open(TaskContext context) {
    Exchange exchange = context.exchange();
    Scatter scatter =
        new Scatter(
            types,
            exchange.partitions(),
            context.batchBytes(),
            (block, partition) -> exchange.shuffle(partition, tag, block));
    Partitioner.Router router = partitioner.open(exchange.partitions());
    return new BatchSink() {
      private int[] targets = new int[0];

      @Override
      public void accept(Batch batch) {
        if (targets.length < batch.size()) {
          targets = new int[batch.size()];
        }
        if (exchange.partitions() > 1) {
          router.route(batch, targets);
        }
        scatter.add(batch, targets);
        context.count(SHUFFLED_ROWS, batch.size());
      }

      @Override
      public void finish() {
        scatter.flush();
      }
    };
  }
}
