package dev.skep.exec.format;

import dev.skep.exec.task.TaskContext;
import dev.skep.exec.vector.BatchSink;
import java.util.List;

/** A reading whose rows the layout makes itself, such as those that describe a table's files. */
public interface ComputedRows extends FileReading {
  /** Pushes all rows while the sink wants more. Does not finish the sink. */
  void push(List<ScanField> fields, TaskContext context, BatchSink sink);

  @Override
  default FileRows open(FileSplit split, StoredColumns columns, TaskContext context) {
    throw new IllegalStateException("these rows are in no file");
  }
}
