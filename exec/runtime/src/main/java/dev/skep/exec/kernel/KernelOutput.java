package dev.skep.exec.kernel;

import dev.skep.exec.task.TaskContext;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import java.io.Serializable;

/** Where a kernel's loop puts its rows. */
public interface KernelOutput {
  /** The loop is about to run over the first {@code count} of {@code rows}. */
  default void beginBatch(Batch batch, int[] rows, int count) {}

  default void endBatch() {}

  /** Makes a task's terminal. */
  interface Factory extends Serializable {
    KernelOutput open(TaskContext context, BatchSink next);
  }
}
