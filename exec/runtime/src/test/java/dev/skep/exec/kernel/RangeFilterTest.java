package dev.skep.exec.kernel;

import static org.junit.Assert.assertArrayEquals;

import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.vector.LongVector;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.Test;

public class RangeFilterTest {
  private static final long[] EDGES = {
    Long.MIN_VALUE, Long.MIN_VALUE + 1, -2, -1, 0, 0, 1, 2, Long.MAX_VALUE - 1, Long.MAX_VALUE
  };

  @Test
  public void keepsWhatComparisonsKeep() {
    LongVector vector = new LongVector(PrimitiveType.BIGINT, EDGES.length);
    vector.values = EDGES;
    vector.setNull(4);
    for (long low : EDGES) {
      for (long high : EDGES) {
        int[] rows = IntStream.range(0, EDGES.length).toArray();
        int[] expected =
            Arrays.stream(rows)
                .filter(row -> row != 4 && low <= EDGES[row] && EDGES[row] <= high)
                .toArray();
        int kept = new RangeFilter(low, high).select(vector, rows, rows.length);
        assertArrayEquals(low + " to " + high, expected, Arrays.copyOf(rows, kept));
      }
    }
  }
}
