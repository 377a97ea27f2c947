package dev.skep.exec.format.record;

import dev.skep.exec.format.FileStatistics.ColumnStatistics;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.Values;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What some of a column's values say of all of them. */
final class ColumnSample {
  private static final int LARGEST_BOUND = 1024;

  /**
   * By hash. Equal neighbours count once, or a clustered key would look as though it had few
   * values.
   */
  private final Map<Long, Integer> runsByValue = new HashMap<>();

  private long previous;
  private @Nullable Object min;
  private @Nullable Object max;
  private int values;
  private int nulls;
  private int runs;
  private long textBytes;

  void add(@Nullable Object lent) {
    values++;
    if (lent == null) {
      nulls++;
      return;
    }
    textBytes += lent instanceof Text text ? text.length() : Long.BYTES;
    long hash = Values.hash(lent);
    if (runs > 0 && hash == previous) {
      return;
    }
    previous = hash;
    runs++;
    if (runsByValue.merge(hash, 1, Integer::sum) == 1
        && Values.sizeInBytes(lent) <= LARGEST_BOUND) {
      min = min == null || Values.compare(lent, min) < 0 ? Values.retain(lent) : min;
      max = max == null || Values.compare(lent, max) > 0 ? Values.retain(lent) : max;
    }
  }

  ColumnStatistics estimate(long rows) {
    if (runs == 0) {
      return new ColumnStatistics(null, null, values == 0 ? -1 : rows, values == 0 ? -1 : 0, -1);
    }
    double share = Math.min(1, (double) values / rows);
    long seenOnce = runsByValue.values().stream().filter(count -> count == 1).count();
    // Haas and Stokes' first-order jackknife: only values seen once hint at unseen ones.
    double distinct = runsByValue.size() / (1 - (1 - share) * seenOnce / runs);
    return new ColumnStatistics(
        min,
        max,
        Math.round(nulls / share),
        Math.round(distinct),
        (double) textBytes / (values - nulls));
  }
}
