package dev.skep.exec.job;

import dev.skep.exec.task.TaskContext;
import dev.skep.exec.vector.BatchSink;

/**
 * The rows that the reduce tasks of another job, {@linkplain Runner#runTogether run together} with
 * the reader's, will store. The runner may instead run the reader's step in those tasks.
 *
 * @param weight an estimate
 */
public record PendingRows(int job, long weight) implements Source {
  @Override
  public void read(TaskContext context, BatchSink sink) {
    throw new IllegalStateException("job " + job + " has not run");
  }
}
