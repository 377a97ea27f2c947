package dev.skep.exec.kernel;

import dev.skep.exec.hash.JoinShape;
import dev.skep.exec.hash.JoinTable;
import dev.skep.exec.hash.SharedWork;
import dev.skep.exec.job.Broadcast;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.vector.Batch;
import java.util.ArrayList;
import java.util.List;

/** The hash table of a broadcast join. */
public final class BroadcastTable extends BroadcastResource<JoinTable> {
  private static final long serialVersionUID = 1;

  private final JoinShape shape;

  public BroadcastTable(Broadcast broadcast, JoinShape shape) {
    super(broadcast);
    this.shape = shape;
  }

  @Override
  JoinTable build(TaskContext context, SharedWork work) {
    List<Batch> blocks = new ArrayList<>();
    broadcast().read(context, blocks::add);
    return new JoinTable(shape, blocks, work);
  }

  @Override
  long sizeInBytes(JoinTable table) {
    return table.sizeInBytes();
  }
}
