package dev.skep.exec.operator;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.function.WindowFunction;
import dev.skep.exec.vector.Vector;

/** Lead and lag: the value some rows away, or a default beyond the partition. */
final class LeadLag implements WindowEvaluator {
  private final int value;
  private final int distance;
  private final int fallback;
  private final int direction;
  private final WindowRows.Cursor here;
  private final WindowRows.Cursor there;
  private long start;
  private long end;

  LeadLag(WindowStep.Call call, WindowRows rows) {
    if (call.ignoreNulls()) {
      throw ErrorCode.UNSUPPORTED.raise("IGNORE NULLS with lead or lag");
    }
    this.value = call.arguments().get(0);
    this.distance = call.arguments().get(1);
    this.fallback = call.arguments().get(2);
    this.direction = call.function().equals(WindowFunction.Analytic.LEAD) ? 1 : -1;
    this.here = rows.cursor();
    this.there = rows.cursor();
  }

  @Override
  public void startPartition(long start, long end) {
    this.start = start;
    this.end = end;
  }

  @Override
  public void evaluate(long row, Vector result, int at) {
    long other = row + direction * here.getLong(distance, row);
    if (here.isNull(distance, row)) {
      result.setNull(at);
    } else if (other >= start && other < end) {
      there.copy(value, other, result, at);
    } else {
      here.copy(fallback, row, result, at);
    }
  }
}
