package dev.skep.exec.function;

import java.io.Serializable;

/**
 * The rows of its partition that a window function sees.
 *
 * @param range true for RANGE, whose offsets apply to the first order key; false for ROWS
 * @param start the offset of the first row, negative for PRECEDING; likewise {@code end}
 */
public record WindowFrame(boolean range, long start, long end) implements Serializable {
  public static final long UNBOUNDED_PRECEDING = Long.MIN_VALUE;
  public static final long CURRENT_ROW = 0;
  public static final long UNBOUNDED_FOLLOWING = Long.MAX_VALUE;

  public static final WindowFrame WHOLE_PARTITION =
      new WindowFrame(false, UNBOUNDED_PRECEDING, UNBOUNDED_FOLLOWING);

  @Override
  public String toString() {
    return (range ? "RANGE" : "ROWS") + " BETWEEN " + bound(start) + " AND " + bound(end);
  }

  private static String bound(long offset) {
    if (offset == CURRENT_ROW) {
      return "CURRENT ROW";
    }
    String distance =
        offset == UNBOUNDED_PRECEDING || offset == UNBOUNDED_FOLLOWING
            ? "UNBOUNDED"
            : String.valueOf(Math.abs(offset));
    return distance + (offset < 0 ? " PRECEDING" : " FOLLOWING");
  }
}
