package dev.skep.exec.kernel;

import dev.skep.exec.task.Step;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;

/**
 * Counts the rows that reach a point of a pipeline, and the time spent and the bytes spilled beyond
 * it. An operator's own share is the difference between the meters before and after it.
 */
public record MeterStep(int point, Step next) implements Step {
  /** What is measured. */
  public enum Measure {
    ROWS,
    NANOS,
    /** Spent before the point, which at a pipeline's start is the time of its source. */
    NANOS_BEFORE,
    SPILLED_BYTES,
    /** From a table's files, by the source before the point. */
    BYTES_READ,
    /** Starts the names of counters, one for each partition that the source has opened. */
    PARTITION;

    /** The name of the counter at a point. */
    public String at(int point) {
      return PREFIX + point + " " + name();
    }
  }

  /** What the names of all meters' counters start with. */
  public static final String PREFIX = "meter ";

  @Override
  public BatchSink open(TaskContext context) {
    return around(point, next.open(context), context);
  }

  static BatchSink around(int point, BatchSink sink, TaskContext context) {
    return new ForwardingSink(sink) {
      private long ended = System.nanoTime();

      @Override
      public void accept(Batch batch) {
        context.count(Measure.ROWS.at(point), batch.size());
        measure(() -> next.accept(batch));
      }

      @Override
      public void finish() {
        measure(next::finish);
      }

      private void measure(Runnable work) {
        long spilled = context.counted(TaskContext.SPILLED_BYTES);
        long began = System.nanoTime();
        context.count(Measure.NANOS_BEFORE.at(point), began - ended);
        work.run();
        ended = System.nanoTime();
        context.count(Measure.NANOS.at(point), ended - began);
        context.count(
            Measure.SPILLED_BYTES.at(point), context.counted(TaskContext.SPILLED_BYTES) - spilled);
      }
    };
  }
}
