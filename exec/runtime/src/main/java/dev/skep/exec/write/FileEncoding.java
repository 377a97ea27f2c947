package dev.skep.exec.write;

import dev.skep.exec.format.ColumnMapping;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.vector.BatchSink;
import java.io.Serializable;

/** Writes a sink's files in a layout's own way, instead of as their format does. */
public interface FileEncoding extends Serializable {
  /** As {@link FileFormat#write}. */
  BatchSink write(String path, FileSink sink, PartitionBucket destination, TaskContext context);

  /** Finds the sink's columns in such a file again. */
  ColumnMapping mapping();
}
