package dev.skep.exec.job;

import dev.skep.exec.task.TaskContext;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.exec.type.DataType;
import dev.skep.exec.vector.BatchSink;
import java.util.List;

/**
 * The rows that a job stored, with their measured size.
 *
 * @param sources in the order of the tasks that stored them
 * @param bytes the size as batches in memory
 * @param release frees the rows; it may run more than once
 */
public record Dataset(
    List<DataType> types, List<Source> sources, long rows, long bytes, Runnable release) {

  /** Gives the rows to a sink in this process, without finishing it, and frees them. */
  public void drainTo(BatchSink sink, TaskEnvironment environment) {
    try (TaskContext context = new TaskContext(environment, 0, "result")) {
      for (int i = 0; i < sources.size() && sink.wantsMore(); i++) {
        sources.get(i).read(context, sink);
      }
    } finally {
      release.run();
    }
  }
}
