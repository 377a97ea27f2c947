package dev.skep.exec.local;

import dev.skep.exec.job.Source;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.vector.BatchSink;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Blocks that a local task stored. They cannot leave this process: before a job goes to a cluster,
 * its runner replaces each such source with a file of the same rows.
 */
public final class LocalSource implements Source {
  private static final long serialVersionUID = 1;

  @SuppressWarnings("serial") // Meant to fail rather than to travel empty.
  private final LocalBlocks owner;

  private final int from;
  private final int to;
  private final long bytes;

  LocalSource(LocalBlocks owner, int from, int to) {
    this.owner = owner;
    this.from = from;
    this.to = to;
    this.bytes =
        owner.stored().subList(from, to).stream().mapToLong(LocalBlocks.Block::bytes).sum();
  }

  @Override
  public void read(TaskContext context, BatchSink sink) {
    for (int i = from; i < to && sink.wantsMore(); i++) {
      context.checkCancelled();
      sink.accept(owner.stored().get(i).batch().get());
    }
  }

  @Override
  public boolean isStored() {
    return true;
  }

  @Override
  public long weight() {
    return bytes;
  }

  @Override
  public List<Source> cut(long weight, Settings settings) {
    return IntStream.range(from, to)
        .<Source>mapToObj(i -> new LocalSource(owner, i, i + 1))
        .toList();
  }
}
