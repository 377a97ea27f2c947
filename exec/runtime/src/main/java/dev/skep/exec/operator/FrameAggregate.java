package dev.skep.exec.operator;

import dev.skep.exec.function.Accumulator;
import dev.skep.exec.function.AggregateFunction;
import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.WindowFrame;
import dev.skep.exec.function.WindowFunction;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.vector.BytesVector;
import dev.skep.exec.vector.ObjectVector;
import dev.skep.exec.vector.Vector;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An aggregate over a frame. It is computed again only when the frame has moved. */
final class FrameAggregate implements WindowEvaluator {
  /** An aggregate's state over a range of rows whose ends only move forward. */
  interface State {
    void startPartition(long start, long end);

    /** The result over the rows from {@code start} up to {@code end}. */
    @Nullable Object over(long start, long end);
  }

  private final Frame frame;
  private final State state;
  private final Vector lastResult;

  /** A boxed value of a fixed width is immutable, and is kept in place of {@code lastResult}. */
  private final boolean fixedWidth;

  private @Nullable Object lastValue;
  private long lastStart;
  private long lastEnd;

  FrameAggregate(
      WindowStep.Call call,
      WindowFunction.Aggregated aggregated,
      WindowRows rows,
      TaskContext context) {
    AggregateFunction function = aggregated.function();
    Supplier<Accumulator> accumulators =
        function.accumulators(
            new CallSite(
                function,
                call.constants(),
                context.settings(),
                context.warnings(),
                context.taskIndex()));
    this.frame = new Frame(call.frame(), rows);
    if (aggregated.distinct()) {
      DistinctState distinct = new DistinctState(function, accumulators, call, rows, context);
      this.state =
          call.frame().start() == WindowFrame.UNBOUNDED_PRECEDING
              ? new GrowingDistinctState(distinct, accumulators, call.arguments(), rows, context)
              : distinct;
    } else {
      this.state = new SlidingState(accumulators, call.arguments(), rows);
    }
    this.lastResult = Vector.of(call.resultType(), 1);
    this.fixedWidth = !(lastResult instanceof BytesVector || lastResult instanceof ObjectVector);
  }

  @Override
  public void startPartition(long start, long end) {
    frame.startPartition(start, end);
    state.startPartition(start, end);
    lastStart = -1;
  }

  @Override
  public void evaluate(long row, Vector result, int at) {
    frame.moveTo(row);
    if (frame.start() != lastStart || frame.end() != lastEnd) {
      lastStart = frame.start();
      lastEnd = frame.end();
      lastValue = state.over(lastStart, lastEnd);
      if (!fixedWidth) {
        lastResult.reset();
        lastResult.set(0, lastValue);
      }
    }
    if (fixedWidth) {
      result.set(at, lastValue);
    } else {
      result.copyFrom(lastResult, null, 0, 1, at);
    }
  }
}
