package dev.skep.exec.operator;

import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import java.util.List;

/** Passes on the first rows of each partition of sorted input. */
final class FirstRowsSink implements BatchSink {
  private final TopNStep step;
  private final BatchSink downstream;
  private final Boundaries boundaries;
  private final Batch output;
  private long seen;
  private boolean keeping = true;

  FirstRowsSink(TopNStep step, BatchSink downstream) {
    this.step = step;
    this.downstream = downstream;
    this.boundaries =
        new Boundaries(step.types(), step.partitionBy(), step.withTies() ? step.keys() : List.of());
    this.output = Batch.allocate(step.types(), 0);
  }

  @Override
  public void accept(Batch batch) {
    long[] marks = boundaries.mark(batch).values;
    int[] selected = new int[batch.size()];
    int count = 0;
    for (int row = 0; row < batch.size(); row++) {
      seen = marks[row] == Boundaries.NEW_PARTITION ? 1 : seen + 1;
      keeping =
          seen <= step.count() || (keeping && step.withTies() && marks[row] == Boundaries.NONE);
      if (keeping) {
        selected[count++] = row;
      }
    }
    if (count == batch.size()) {
      downstream.accept(batch);
    } else if (count > 0) {
      output.reset();
      output.append(batch, selected, 0, count);
      downstream.accept(output);
    }
  }

  @Override
  public void finish() {
    downstream.finish();
  }

  @Override
  public boolean wantsMore() {
    return (keeping || !step.partitionBy().isEmpty()) && downstream.wantsMore();
  }
}
