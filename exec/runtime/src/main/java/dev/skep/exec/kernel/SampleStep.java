package dev.skep.exec.kernel;

import dev.skep.exec.block.BatchCodec;
import dev.skep.exec.task.Step;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.Values;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Passes its rows on, and reports an even sample of some of their columns to the driver. */
public record SampleStep(List<Integer> columns, Step next) implements Step {
  private static final int MAX_ROWS = 512;

  /** A prefix of a longer key serves as well to cut ranges. Such a key is never found hot. */
  private static final int MAX_KEY_BYTES = 512;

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
          kept.appendRow(shortened(keys, (int) skip));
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

  private static List<@Nullable Object> shortened(Batch keys, int row) {
    List<@Nullable Object> values = new ArrayList<>();
    for (int column = 0; column < keys.width(); column++) {
      Object value = keys.column(column).get(row);
      if (value instanceof Text text) {
        values.add(text.slice(0, Math.min(text.length(), MAX_KEY_BYTES)));
      } else {
        values.add(Values.sizeInBytes(value) > 2 * MAX_KEY_BYTES ? null : value);
      }
    }
    return values;
  }
}
