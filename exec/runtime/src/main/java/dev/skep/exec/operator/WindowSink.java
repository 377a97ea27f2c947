package dev.skep.exec.operator;

import dev.skep.exec.function.WindowFunction;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.exec.vector.BytesVector;
import dev.skep.exec.vector.LongVector;
import dev.skep.exec.vector.ObjectVector;
import dev.skep.exec.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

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
  private final WindowRows.Cursor output;

  /** A result of such a type may repeat a large value of another page in every row. */
  private final boolean variableWidth;

  /** The last nested result of each function. Rows that repeat it share it. */
  private final @Nullable Object[] lastNested;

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
    this.output = rows.cursor();
    this.variableWidth =
        Arrays.stream(results)
            .anyMatch(result -> result instanceof BytesVector || result instanceof ObjectVector);
    this.lastNested = new Object[results.length];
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
    while (rows.pageEndsBy(emitted, openPartition) && downstream.wantsMore()) {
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
      case LEAD, LAG -> new LeadLag(call, rows);
      case FIRST_VALUE, LAST_VALUE -> new FrameEdge(call, rows);
      default -> new Ranking(function, call.arguments(), rows);
    };
  }

  private void emitPage() {
    Batch page = output.page(emitted);
    for (int from = 0; from < page.size(); ) {
      context.checkCancelled();
      int count = evaluate(page.size() - from);
      Batch part = count == page.size() ? page : page.copy(null, from, count);
      Vector[] columns = new Vector[width + results.length];
      Arrays.setAll(columns, i -> i < width ? part.column(i) : results[i - width]);
      downstream.accept(new Batch(columns, count));
      from += count;
    }
    rows.discardBefore(emitted == partitionEnd ? emitted : partitionStart);
  }

  /** Fills the results for the next rows, fewer if they grow large, and returns how many. */
  private int evaluate(int wanted) {
    for (Vector result : results) {
      result.reset();
      result.ensureCapacity(wanted);
    }
    long first = emitted;
    for (long room = context.batchBytes(); emitted < first + wanted && room >= 0; ) {
      if (emitted == partitionEnd) {
        startPartition();
      }
      long end = variableWidth ? emitted + 1 : Math.min(first + wanted, partitionEnd);
      for (int i = 0; i < evaluators.length; i++) {
        for (long row = emitted; row < end; row++) {
          evaluators[i].evaluate(row, results[i], (int) (row - first));
        }
        room -= variableWidth ? newBytes(i, (int) (emitted - first)) : 0;
      }
      emitted = end;
    }
    return (int) (emitted - first);
  }

  private long newBytes(int function, int at) {
    if (results[function] instanceof ObjectVector nested) {
      if (nested.values[at] == lastNested[function]) {
        return 0;
      }
      lastNested[function] = nested.values[at];
    }
    return results[function].bytesOf(null, at, 1, Long.MAX_VALUE);
  }

  private void startPartition() {
    partitionStart = partitionEnd;
    partitionEnd = scout.nextBoundary(partitionStart, Boundaries.NEW_PARTITION);
    for (WindowEvaluator evaluator : evaluators) {
      evaluator.startPartition(partitionStart, partitionEnd);
    }
  }
}
