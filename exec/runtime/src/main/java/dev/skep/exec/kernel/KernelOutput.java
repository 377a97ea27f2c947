package dev.skep.exec.kernel;

import dev.skep.exec.task.TaskContext;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import java.io.Serializable;

/** Where a kernel's loop puts its rows: into a batch or into a table of groups. */
public interface KernelOutput {
  /** The loop is about to run over the first {@code count} of {@code rows}. */
  default void beginBatch(Batch batch, int[] rows, int count) {}

  default void endBatch() {}

  /** Passes on all that is left. Rows that were spilled can be fed to {@code kernel} again. */
  void finish(BatchSink kernel);

  /** Makes a task's terminal. */
  interface Factory extends Serializable {
    KernelOutput open(TaskContext context, BatchSink next);
  }
}
