package dev.skep.exec.operator;

import dev.skep.exec.task.Step;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;

/** Skips {@code offset} rows and passes on the next {@code count}. */
public record LimitStep(long offset, long count, Step next) implements Step {
  @Override
  public BatchSink open(TaskContext context) {
    BatchSink downstream = next.open(context);
    return new BatchSink() {
      private long toSkip = offset;
      private long toPass = count;

      @Override
      public void accept(Batch batch) {
        int skipped = (int) Math.min(toSkip, batch.size());
        int passed = (int) Math.min(toPass, batch.size() - skipped);
        toSkip -= skipped;
        toPass -= passed;
        if (passed > 0 && passed == batch.size()) {
          downstream.accept(batch);
        } else {
          batch.forEachSlice(
              null,
              skipped,
              passed,
              context.batchBytes(),
              (from, length, bytes) -> downstream.accept(batch.copy(null, from, length)));
        }
      }

      @Override
      public void finish() {
        downstream.finish();
      }

      @Override
      public boolean wantsMore() {
        return toPass > 0 && downstream.wantsMore();
      }
    };
  }
}
