package dev.skep.exec.function.aggregate;

import dev.skep.exec.function.Accumulator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How often each double occurs. The partial state alternates values and counts. */
final class ValueCounts implements Accumulator {
  private static final int ENTRY_BYTES = 96;

  private final Map<Double, Long> counts = new HashMap<>();
  private final boolean descending;
  private final Function<Sorted, Object> summary;

  ValueCounts(boolean descending, Function<Sorted, Object> summary) {
    this.descending = descending;
    this.summary = summary;
  }

  @Override
  public void add(@Nullable Object[] arguments) {
    if (arguments[0] instanceof Double value) {
      counts.merge(value, 1L, Long::sum);
    }
  }

  @Override
  public void merge(@Nullable Object partial) {
    if (partial instanceof List<?> pairs) {
      for (int i = 0; i < pairs.size(); i += 2) {
        counts.merge((Double) pairs.get(i), ((Double) pairs.get(i + 1)).longValue(), Long::sum);
      }
    }
  }

  @Override
  public Object partial() {
    return counts.entrySet().stream()
        .flatMap(entry -> Stream.of(entry.getKey(), entry.getValue().doubleValue()))
        .toList();
  }

  @Override
  public @Nullable Object result() {
    return counts.isEmpty() ? null : summary.apply(new Sorted());
  }

  @Override
  public long sizeInBytes() {
    return ENTRY_BYTES * (counts.size() + 1L);
  }

  /** The values in order. */
  final class Sorted {
    private final List<Double> values = new ArrayList<>(counts.keySet());
    private final long[] ends;

    private Sorted() {
      values.sort(descending ? Comparator.reverseOrder() : Comparator.naturalOrder());
      ends = values.stream().mapToLong(value -> counts.getOrDefault(value, 0L)).toArray();
      for (int i = 1; i < ends.length; i++) {
        ends[i] += ends[i - 1];
      }
    }

    double interpolated(double fraction) {
      double position = (total() - 1) * fraction;
      double lower = Math.floor(position);
      double below = at(lower);
      double above = at(Math.ceil(position));
      return below == above ? below : (lower + 1 - position) * below + (position - lower) * above;
    }

    double reaching(double fraction) {
      return at(Math.ceil((total() - 1) * fraction));
    }

    private double total() {
      return (double) ends[ends.length - 1];
    }

    private double at(double position) {
      int found = Arrays.binarySearch(ends, (long) position + 1);
      return values.get(found >= 0 ? found : -found - 1);
    }
  }
}
