package dev.skep.exec.kernel;

import dev.skep.exec.task.TaskContext;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.exec.vector.SelectingSink;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The base of every generated class. A batch first passes the filters, a column at a time, so that
 * a reader decodes the other columns only for the rows that are left. Those then go through the
 * pipeline's one fused loop, which ends in the {@link KernelOutput}.
 */
public abstract class Kernel implements SelectingSink {
  private static final Object[] UNSET = {};

  /** The opened {@link Resource}s. */
  protected Object[] references = UNSET;

  /** Set while a shuffle join passes on unmatched build rows: the build row for each input row. */
  protected int @Nullable [] forcedMatches;

  private @Nullable Running running;

  private record Running(
      RowSelection selection, KernelOutput terminal, BatchSink next, TaskContext context) {}

  /** Keeps, at the front of {@code rows}, those that pass the leading filters; returns how many. */
  protected int select(Batch batch, int[] rows, int count) {
    return count;
  }

  /** The fused loop, over the first {@code count} of the ascending {@code rows}. */
  protected abstract void process(Batch batch, int[] rows, int count, KernelOutput terminal);

  final void start(
      Object[] references,
      RowSelection selection,
      KernelOutput terminal,
      BatchSink next,
      TaskContext context) {
    this.references = references;
    this.running = new Running(selection, terminal, next, context);
  }

  @Override
  public final void accept(Batch batch) {
    run(batch, null, batch.size());
  }

  @Override
  public final void accept(Batch batch, int[] rows, int count) {
    run(batch, rows, count);
  }

  private void run(Batch batch, int @Nullable [] given, int givenCount) {
    Running run = Objects.requireNonNull(running);
    run.context().checkCancelled();
    int count = run.selection().select(batch, given, givenCount, this);
    if (count > 0) {
      run.terminal().beginBatch(batch, run.selection().rows(), count);
      process(batch, run.selection().rows(), count, run.terminal());
      run.terminal().endBatch();
    }
  }

  @Override
  public final void finish() {
    Running run = Objects.requireNonNull(running);

    run.next().finish();
  }

  @Override
  public final boolean wantsMore() {
    return Objects.requireNonNull(running).next().wantsMore();
  }

  /** For a loop that makes many rows of one: whether to go on, with a look at cancellation. */
  protected final boolean proceed() {
    Objects.requireNonNull(running).context().checkCancelled();
    return wantsMore();
  }
}
