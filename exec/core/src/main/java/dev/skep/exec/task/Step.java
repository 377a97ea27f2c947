package dev.skep.exec.task;

import dev.skep.exec.vector.BatchSink;
import java.io.Serializable;
import java.util.List;

/**
 * An operator of a task, with everything downstream of it. Steps are immutable and travel to the
 * cluster; opening one gives the sink that does the work for one attempt.
 */
public interface Step extends Serializable {
  BatchSink open(TaskContext context);

  /**
   * Of a step that writes a target: a path on each file system that it uses. A cluster's tasks get
   * credentials for these.
   */
  default List<String> locations() {
    return List.of();
  }
}
