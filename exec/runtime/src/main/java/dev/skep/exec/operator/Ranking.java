package dev.skep.exec.operator;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.function.WindowFunction;
import dev.skep.exec.vector.DoubleVector;
import dev.skep.exec.vector.LongVector;
import dev.skep.exec.vector.Vector;
import java.util.List;
import java.util.Locale;

/** The functions of a row's place in its partition: row_number, the ranks, cume_dist and ntile. */
final class Ranking implements WindowEvaluator {
  private final WindowFunction.Analytic function;
  private final List<Integer> arguments;
  private final WindowRows.Cursor cursor;
  private final Peers peers;
  private long start;
  private long size;
  private long groups;
  private long buckets;

  Ranking(WindowFunction.Analytic function, List<Integer> arguments, WindowRows rows) {
    this.function = function;
    this.arguments = arguments;
    this.cursor = rows.cursor();
    this.peers = new Peers(rows);
  }

  @Override
  public void startPartition(long start, long end) {
    this.start = start;
    size = end - start;
    groups = 0;
    if (function == WindowFunction.Analytic.NTILE) {
      int column = arguments.get(0);
      buckets = cursor.isNull(column, start) ? 0 : cursor.getLong(column, start);
      if (buckets < 1) {
        throw ErrorCode.INVALID_VALUE.raise("ntile needs a positive number of buckets");
      }
    }
  }

  @Override
  public void evaluate(long row, Vector result, int at) {
    if (function != WindowFunction.Analytic.ROW_NUMBER && peers.moveTo(row)) {
      groups++;
    }
    if (result instanceof DoubleVector shares) {
      shares.values[at] =
          function == WindowFunction.Analytic.CUME_DIST
              ? (double) (peers.end() - start) / size
              : (double) (peers.start() - start) / Math.max(1, size - 1);
      return;
    }
    long place =
        switch (function) {
          case RANK -> peers.start() - start + 1;
          case DENSE_RANK -> groups;
          case NTILE -> bucketOf(row - start) + 1;
          default -> row - start + 1;
        };
    if (place > Integer.MAX_VALUE) {
      throw ErrorCode.INVALID_VALUE.raise(
          function.name().toLowerCase(Locale.ROOT) + " does not fit in an int");
    }
    ((LongVector) result).values[at] = place;
  }

  /** The first buckets each take one of the rows that are left over. */
  private long bucketOf(long index) {
    long small = size / buckets;
    long larger = size % buckets;
    return index < larger * (small + 1) ? index / (small + 1) : (index - larger) / small;
  }
}
