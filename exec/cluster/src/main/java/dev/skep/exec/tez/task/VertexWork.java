package dev.skep.exec.tez.task;

import dev.skep.exec.job.Reduce;
import dev.skep.exec.task.Step;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The pipelines of a vertex's task. Unless it maps, the first is a reducer, whose rows a second,
 * the next job's map step, may take.
 *
 * @param partitions of the shuffle that the last one feeds, or 0 if it stores or writes its rows
 */
public record VertexWork(@Nullable Reducing reducing, @Nullable Mapping mapping, int partitions)
    implements Serializable {
  public record Reducing(int job, Reduce reduce) implements Serializable {}

  /**
   * @param firstTask the number that the vertex's first task has among all the job's map tasks
   */
  public record Mapping(int job, Step step, int firstTask) implements Serializable {}
}
