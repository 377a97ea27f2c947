package dev.skep.exec.tez.master;

import java.io.Serializable;

/** What an attempt that has done its work tells a {@link Coordinator}. */
public sealed interface TaskMessage extends Serializable {
  /** For the reduce vertex: the bytes, as batches in memory, that it sent to each partition. */
  record Sent(String vertex, int task, long[] bytes) implements TaskMessage {}

  /**
   * For the client, by way of the one vertex that collects these.
   *
   * @param tasks how many its vertex has
   * @param outcome opaque here, since it may hold users' classes
   */
  record Finished(String vertex, int task, int tasks, byte[] outcome) implements TaskMessage {}
}
