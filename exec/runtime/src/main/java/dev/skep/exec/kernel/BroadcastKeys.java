package dev.skep.exec.kernel;

import dev.skep.exec.hash.KeyFilter;
import dev.skep.exec.hash.SharedWork;
import dev.skep.exec.job.Broadcast;
import dev.skep.exec.task.TaskContext;
import java.util.List;

/** The filter made of one column of a broadcast. */
public final class BroadcastKeys extends BroadcastResource<KeyFilter> {
  private static final long serialVersionUID = 1;

  private static final int BUDGET_DIVISOR = 16;

  private final int column;

  public BroadcastKeys(Broadcast broadcast, int column) {
    super(broadcast);
    this.column = column;
  }

  @Override
  KeyFilter build(TaskContext context, SharedWork work) {
    List<Broadcast> pieces = broadcast().divide(context.settings());
    return new KeyFilter(
        broadcast().types().get(column),
        column,
        context.environment().memory().limit() / BUDGET_DIVISOR,
        action -> work.forEach(pieces.size(), piece -> pieces.get(piece).read(context, action)));
  }

  @Override
  long sizeInBytes(KeyFilter filter) {
    return filter.sizeInBytes();
  }
}
