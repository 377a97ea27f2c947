package dev.skep.exec.input;

import dev.skep.exec.format.FileSplit;
import dev.skep.exec.job.Source;
import dev.skep.exec.kernel.MeterStep.Measure;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.vector.BatchSink;
import java.util.List;
import java.util.Optional;

/** Counts the partitions and bytes that a scan reads, under the first point of its pipeline. */
public record MeteredSource(int point, TableSource source) implements Source {
  @Override
  public void read(TaskContext context, BatchSink sink) {
    if (source.skipsPartition(context)) {
      return;
    }
    long before = context.counted(TaskContext.BYTES_READ);
    source.read(context, sink);
    context.count(Measure.BYTES_READ.at(point), context.counted(TaskContext.BYTES_READ) - before);
    context.count(Measure.PARTITION.at(point) + source.split().partitionValues(), 1);
  }

  @Override
  public long weight() {
    return source.weight();
  }

  @Override
  public List<Source> cut(long weight, Settings settings) {
    return source.cut(weight, settings).stream()
        .<Source>map(piece -> new MeteredSource(point, (TableSource) piece))
        .toList();
  }

  @Override
  public Optional<FileSplit> location() {
    return source.location();
  }
}
