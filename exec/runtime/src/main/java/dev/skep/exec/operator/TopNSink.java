package dev.skep.exec.operator;

import dev.skep.exec.task.TaskContext;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import org.jspecify.annotations.Nullable;

/**
 * Collects {@link TopNCandidates}, thins them out now and then, and sheds them when memory is
 * short.
 */
final class TopNSink implements BatchSink {
  /**
   * A partial top-N starts afresh beyond this, so that its table stays in the processor's cache.
   */
  private static final int PARTIAL_PARTITIONS = 1 << 15;

  private final TopNStep step;
  private final TaskContext context;
  private final BatchSink downstream;
  private final OperatorMemory allowance;
  private @Nullable Sorter overflow;
  private TopNCandidates candidates;
  private int sizeAfterThinning;

  TopNSink(TopNStep step, TaskContext context) {
    this.step = step;
    this.context = context;
    this.downstream = step.next().open(context);
    this.allowance = new OperatorMemory(context);
    this.candidates = new TopNCandidates(step, context);
  }

  @Override
  public void accept(Batch batch) {
    batch.forEachSlice(
        null,
        0,
        batch.size(),
        context.batchBytes(),
        (from, count, bytes) ->
            offer(count == batch.size() ? batch : batch.copy(null, from, count)));
  }

  private void offer(Batch batch) {
    candidates.offer(batch);
    double needed = Math.max((double) candidates.partitions() * step.count(), sizeAfterThinning);
    if (candidates.size()
        > 3 * needed + (candidates.footprint() > context.batchBytes() ? 0 : Batch.ROWS)) {
      TopNCandidates all = takeCandidates();
      all.emitFirstRows(new ConsumingSink(candidates::offer));
      sizeAfterThinning = candidates.size();
    }
    if (candidates.isFull()
        || !allowance.permits(candidates.footprint())
        || (step.partial() && candidates.partitions() > PARTIAL_PARTITIONS)) {
      shed();
    }
  }

  @Override
  public void finish() {
    if (overflow != null) {
      shed();
      overflow.drainTo(new FirstRowsSink(step, downstream));
    } else if (step.partial()) {
      shed();
    } else {
      takeCandidates().emitFirstRows(downstream);
    }
    allowance.hold(0);
    downstream.finish();
  }

  @Override
  public boolean wantsMore() {
    return downstream.wantsMore();
  }

  private void shed() {
    TopNCandidates all = takeCandidates();
    allowance.hold(0);
    if (!step.partial()) {
      if (overflow == null) {
        overflow = new Sorter(step.types(), step.outputOrder(), context);
      }
      all.emitFirstRows(new ConsumingSink(overflow::add));
    } else if (step.count() == 1) {
      all.emitUnsorted(downstream);
    } else {
      all.emitFirstRows(downstream);
    }
  }

  private TopNCandidates takeCandidates() {
    TopNCandidates taken = candidates;
    candidates = new TopNCandidates(step, context);
    sizeAfterThinning = 0;
    return taken;
  }
}
