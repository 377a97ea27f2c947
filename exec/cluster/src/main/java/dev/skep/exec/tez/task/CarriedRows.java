package dev.skep.exec.tez.task;

import dev.skep.exec.block.BatchCodec;
import dev.skep.exec.job.Source;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.DataType;
import dev.skep.exec.vector.BatchSink;
import java.util.List;

/** Stored rows that are so few that they travel with their task's result, and with later plans. */
record CarriedRows(List<DataType> types, List<byte[]> blocks, long weight) implements Source {
  @Override
  public void read(TaskContext context, BatchSink sink) {
    for (int i = 0; i < blocks.size() && sink.wantsMore(); i++) {
      sink.accept(BatchCodec.decode(blocks.get(i), types));
    }
  }

  @Override
  public boolean isStored() {
    return true;
  }
}
