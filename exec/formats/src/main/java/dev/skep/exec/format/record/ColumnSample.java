package dev.skep.exec.format.record;

import dev.skep.exec.format.FileStatistics.ColumnStatistics;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.Values;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What some of a column's values say of all of them. */
final class ColumnSample {
  /** Equal neighbours count once, or a clustered key would look as though it had few values. */
  private final Map<Object, Integer> runsByValue = new HashMap<>();

  private @Nullable Object previous;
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
    if (lent.equals(previous)) {
      return;
    }
    Object value = Objects.requireNonNull(Values.retain(lent));
    previous = value;
    runs++;
    if (runsByValue.merge(value, 1, Integer::sum) == 1) {
      min = min == null || Values.compare(value, min) < 0 ? value : min;
      max = max == null || Values.compare(value, max) > 0 ? value : max;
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
