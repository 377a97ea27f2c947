package dev.skep.exec.job;

import dev.skep.exec.format.FileSplit;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.vector.BatchSink;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/** Rows that a map task reads: a range of a file, or what an earlier task stored. */
public interface Source extends Serializable {
  /** Pushes the rows while the sink wants more, and does not finish it. */
  void read(TaskContext context, BatchSink sink);

  /** The work of reading this source, in bytes of plain text. */
  long weight();

  /** The same rows, in order, as sources of about the given weight if this one can be cut. */
  default List<Source> cut(long weight, Settings settings) {
    return List.of(this);
  }

  /** Roughly the heap that a task needs to read this source and pass its columns on. */
  default long taskBytes() {
    return 0;
  }

  /** Whether the batches are stored blocks, which a sink may keep rather than copy. */
  default boolean isStored() {
    return false;
  }

  /** The range of a file that is read, if any, so that a task can run near it. */
  default Optional<FileSplit> location() {
    return Optional.empty();
  }
}
