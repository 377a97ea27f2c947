package dev.skep.exec.function.aggregate;

import java.util.Arrays;

/** Finds the value that sorting would put at one place, in linear time. */
final class QuickSelect {
  private static final int FEWEST_PARTITIONED = 32;

  /** Past this the pivots have been poor, and what is left is sorted. */
  private static final int MOST_ROUNDS = 40;

  private QuickSelect() {}

  /** Reorders the first {@code size} values. */
  static double at(double[] values, int size, int place) {
    int from = 0;
    int to = size - 1;
    for (int round = 0; round < MOST_ROUNDS && to - from >= FEWEST_PARTITIONED; round++) {
      double pivot = values[place];
      int low = from;
      int high = to;
      while (low <= high) {
        while (Double.compare(values[low], pivot) < 0) {
          low++;
        }
        while (Double.compare(values[high], pivot) > 0) {
          high--;
        }
        if (low <= high) {
          double moved = values[low];
          values[low++] = values[high];
          values[high--] = moved;
        }
      }
      if (place <= high) {
        to = high;
      } else if (place >= low) {
        from = low;
      } else {
        return pivot;
      }
    }
    Arrays.sort(values, from, to + 1);
    return values[place];
  }
}
