package dev.skep.exec.kernel;

import dev.skep.exec.block.BatchCodec;
import dev.skep.exec.task.Step;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import java.io.Serializable;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Passes its rows on, and reports an even sample of some of their columns to the driver. */
public record SampleStep(List<Integer> columns, Step next) implements Step {
  private static final int MAX_ROWS = 512;

  /** Encoded rows, each of which stands for {@code stride} rows of the task. */
  public record Sample(byte[] block, long stride) implements Serializable {}

  @Override
  public BatchSink open(TaskContext context) {
    return new ForwardingSink(next.open(context)) {
      private final SplittableRandom random = new SplittableRandom(context.taskIndex());
      private @Nullable Batch sample;
      private long stride = 1;
      private long skip;

      @Override
      public void accept(Batch batch) {
        Batch keys = batch.pick(columns);
        Batch kept = sample == null ? Batch.allocate(keys.types(), MAX_ROWS) : sample;
        // Uneven steps, or periodic data would hide some of its keys.
        for (; skip < batch.size(); skip += random.nextLong(2 * stride - 1) + 1) {
          kept.append(keys, null, (int) skip, 1);
          if (kept.size() == MAX_ROWS) {
            kept =
                kept.copy(
                    IntStream.range(0, MAX_ROWS / 2).map(i -> 2 * i + random.nextInt(2)).toArray(),
                    0,
                    MAX_ROWS / 2);
            stride *= 2;
          }
        }
        skip -= batch.size();
        sample = kept;
        next.accept(batch);
      }

      @Override
      public void finish() {
        if (sample != null) {
          context.report(new Sample(BatchCodec.encode(sample), stride));
        }
        next.finish();
      }
    };
  }
}
