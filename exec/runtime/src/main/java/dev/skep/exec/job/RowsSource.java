package dev.skep.exec.job;

import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.DataType;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Constant rows of boxed values. */
public record RowsSource(List<DataType> types, List<List<@Nullable Object>> rows)
    implements Source {
  @Override
  public void read(TaskContext context, BatchSink sink) {
    Batch batch = Batch.allocate(types, rows.size());
    rows.forEach(batch::appendRow);
    sink.accept(batch);
  }

  @Override
  public long weight() {
    return 8L * rows.size() * (types.size() + 1);
  }
}
