package dev.skep.exec.operator;

import dev.skep.exec.function.WindowFunction;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.exec.vector.LongVector;
import dev.skep.exec.vector.Vector;
import java.util.Arrays;

/**
 * Buffers rows until their partitions are complete, and then passes them on a page at a time with
 * the functions' columns beside them. Many small partitions share a page; a large one spans many.
 */
final class WindowSink implements BatchSink {
  private final TaskContext context;
  private final BatchSink downstream;
  private final int width;
  private final Boundaries boundaries;
  private final WindowRows rows;
  private final WindowRows.Cursor scout;
  private final WindowEvaluator[] evaluators;
  private final Vector[] results;

  /** The first row of the partition that may still grow. */
  private long openPartition;

  private long emitted;
  private long partitionStart;
  private long partitionEnd;

  WindowSink(WindowStep step, TaskContext context) {
    this.context = context;
    this.downstream = step.next().open(context);
    this.width = step.types().size();
    this.boundaries = new Boundaries(step.types(), step.partitionBy(), step.orderBy());
    this.rows = new WindowRows(step.types(), step.orderBy(), context);
    this.scout = rows.cursor();
    this.evaluators = step.calls().stream().map(this::evaluatorFor).toArray(WindowEvaluator[]::new);
    this.results =
        step.calls().stream().map(call -> Vector.of(call.resultType(), 0)).toArray(Vector[]::new);
  }

  @Override
  public void accept(Batch batch) {
    LongVector marks = boundaries.mark(batch);
    for (int row = batch.size() - 1; row >= 0; row--) {
      if (marks.values[row] == Boundaries.NEW_PARTITION) {
        openPartition = rows.size() + row;
        break;
      }
    }
    rows.add(batch, marks);
    while (emitted + Batch.ROWS <= openPartition && downstream.wantsMore()) {
      emitPage();
    }
  }

  @Override
  public void finish() {
    rows.seal();
    while (emitted < rows.size() && downstream.wantsMore()) {
      emitPage();
    }
    rows.close();
    downstream.finish();
  }

  @Override
  public boolean wantsMore() {
    return downstream.wantsMore();
  }

  private WindowEvaluator evaluatorFor(WindowStep.Call call) {
    if (call.function() instanceof WindowFunction.Aggregated aggregated) {
      return new FrameAggregate(call, aggregated, rows, context);
    }
    WindowFunction.Analytic function = (WindowFunction.Analytic) call.function();
    return switch (function) {
      case LEAD, LAG -> new Neighbour(call, rows);
      case FIRST_VALUE, LAST_VALUE -> new FrameEdge(call, rows);
      default -> new Ranking(function, call.arguments(), rows);
    };
  }

  private void emitPage() {
    context.checkCancelled();
    Batch page = rows.pageOf(emitted);
    Vector[] columns = new Vector[width + results.length];
    Arrays.setAll(columns, i -> i < width ? page.column(i) : results[i - width]);
    for (Vector result : results) {
      result.reset();
      result.ensureCapacity(page.size());
    }
    for (long pageEnd = emitted + page.size(); emitted < pageEnd; ) {
      if (emitted == partitionEnd) {
        startPartition();
      }
      long end = Math.min(pageEnd, partitionEnd);
      for (int i = 0; i < evaluators.length; i++) {
        for (long row = emitted; row < end; row++) {
          evaluators[i].evaluate(row, results[i], WindowRows.placeInPage(row));
        }
      }
      emitted = end;
    }
    downstream.accept(new Batch(columns, page.size()));
    rows.discardBefore(emitted == partitionEnd ? emitted : partitionStart);
  }

  private void startPartition() {
    partitionStart = partitionEnd;
    partitionEnd = scout.nextBoundary(partitionStart, Boundaries.NEW_PARTITION);
    for (WindowEvaluator evaluator : evaluators) {
      evaluator.startPartition(partitionStart, partitionEnd);
    }
  }
}
