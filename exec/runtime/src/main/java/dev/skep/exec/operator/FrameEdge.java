package dev.skep.exec.operator;

import dev.skep.exec.function.WindowFunction;
import dev.skep.exec.vector.Vector;

/** First_value and last_value. */
final class FrameEdge implements WindowEvaluator {
  private final int column;
  private final boolean first;
  private final boolean ignoreNulls;
  private final Frame frame;
  private final WindowRows.Cursor scanner;
  private final WindowRows.Cursor reader;

  /** Under IGNORE NULLS, the rows before this one have been looked at. */
  private long scanned;

  private long lastNotNull = -1;

  FrameEdge(WindowStep.Call call, WindowRows rows) {
    this.column = call.arguments().get(0);
    this.first = call.function().equals(WindowFunction.Analytic.FIRST_VALUE);
    this.ignoreNulls = call.ignoreNulls();
    this.frame = new Frame(call.frame(), rows);
    this.scanner = rows.cursor();
    this.reader = rows.cursor();
  }

  @Override
  public void startPartition(long start, long end) {
    frame.startPartition(start, end);
    scanned = start;
  }

  @Override
  public void evaluate(long row, Vector result, int at) {
    frame.moveTo(row);
    long chosen = first ? firstRow() : lastRow();
    if (chosen >= frame.start() && chosen < frame.end()) {
      reader.copy(column, chosen, result, at);
    } else {
      result.setNull(at);
    }
  }

  private long firstRow() {
    scanned = Math.max(scanned, frame.start());
    while (ignoreNulls && scanned < frame.end() && scanner.isNull(column, scanned)) {
      scanned++;
    }
    return scanned;
  }

  private long lastRow() {
    if (!ignoreNulls) {
      return frame.end() - 1;
    }
    for (; scanned < frame.end(); scanned++) {
      if (!scanner.isNull(column, scanned)) {
        lastNotNull = scanned;
      }
    }
    return lastNotNull;
  }
}
