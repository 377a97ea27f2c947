package dev.skep.exec.job;

import dev.skep.exec.setting.Settings;
import dev.skep.exec.shuffle.StoreStep;
import dev.skep.exec.task.Exchange;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.DataType;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;

/**
 * Rows that every task of a job reads whole: a stored dataset, or a pipeline over a small table
 * that is cheaper to repeat in each process than to run as a job.
 *
 * @param producers pipelines that end by storing the rows
 */
public record Broadcast(List<DataType> types, List<MapInput> producers) implements Serializable {
  private static final long PIECE_BYTES = 2 << 20;

  /** The same rows in pieces, which several threads may read at once for one task. */
  public List<Broadcast> divide(Settings settings) {
    return isStored()
        ? producers.stream()
            .flatMap(producer -> producer.divide(PIECE_BYTES, settings).stream())
            .map(piece -> new Broadcast(types, List.of(piece)))
            .toList()
        : List.of(this);
  }

  /** Gives the blocks, which may be kept but not changed. */
  public void read(TaskContext reader, Consumer<Batch> action) {
    if (isStored()) {
      BatchSink sink =
          new BatchSink() {
            @Override
            public void accept(Batch block) {
              action.accept(block);
            }

            @Override
            public void finish() {}
          };
      producers.forEach(producer -> producer.sources().forEach(each -> each.read(reader, sink)));
    } else {
      produce(reader, action);
    }
  }

  /** Whether the producers would only copy blocks that are stored already. */
  private boolean isStored() {
    return producers.stream()
        .allMatch(
            producer ->
                producer.step() instanceof StoreStep
                    && producer.sources().stream().allMatch(Source::isStored));
  }

  private void produce(TaskContext reader, Consumer<Batch> action) {
    Exchange exchange =
        new Exchange() {
          @Override
          public int partitions() {
            return 0;
          }

          @Override
          public void shuffle(int partition, int tag, Batch block) {
            throw new IllegalStateException("a broadcast has no shuffle");
          }

          @Override
          public void store(Batch block) {
            action.accept(block);
          }
        };
    for (MapInput producer : producers) {
      try (TaskContext context =
          new TaskContext(reader.environment(), 0, reader.attemptName(), exchange)) {
        producer.run(context);
        // Every task meets the same surprises; one is enough to tell of them.
        if (reader.taskIndex() == 0) {
          context.warnings().list().forEach(reader.warnings()::merge);
        }
      }
    }
  }
}
