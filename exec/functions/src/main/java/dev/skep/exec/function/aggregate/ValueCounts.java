package dev.skep.exec.function.aggregate;

import dev.skep.exec.function.Accumulator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How often each double occurs. Rare values lie in an array, once for each occurrence, and frequent
 * ones are counted in a map. The partial state alternates values and counts.
 */
final class ValueCounts implements Accumulator {
  private static final int ENTRY_BYTES = 96;

  /** From this count on, an entry of the map is smaller than the occurrences. */
  private static final int FREQUENT = ENTRY_BYTES / Double.BYTES;

  /** Values are sorted, to be counted, when they are this many times what the last sort left. */
  private static final int GROWTH_BETWEEN_SORTS = 8;

  /** After so many places have been selected, sorting is the quicker way to more. */
  private static final int MOST_SELECTIONS = 6;

  private final Map<Double, Long> frequent = new HashMap<>();
  private final boolean descending;
  private final Function<Sorted, Object> summary;
  private double[] rare = new double[4];
  private int size;
  private int sizeAfterSorting = FREQUENT;

  ValueCounts(boolean descending, Function<Sorted, Object> summary) {
    this.descending = descending;
    this.summary = summary;
  }

  @Override
  public void add(@Nullable Object[] arguments) {
    if (arguments[0] instanceof Double value) {
      add(value, 1);
    }
  }

  @Override
  public void merge(@Nullable Object partial) {
    if (partial instanceof List<?> pairs) {
      for (int i = 0; i < pairs.size(); i += 2) {
        add((Double) pairs.get(i), ((Double) pairs.get(i + 1)).longValue());
      }
    }
  }

  @Override
  public Object partial() {
    List<Double> pairs = new ArrayList<>();
    frequent.forEach((value, count) -> pairs.addAll(List.of(value, count.doubleValue())));
    Arrays.sort(rare, 0, size);
    for (int start = 0; start < size; start = endOfRun(start)) {
      pairs.add(rare[start]);
      pairs.add((double) (endOfRun(start) - start));
    }
    return pairs;
  }

  @Override
  public @Nullable Object result() {
    return size == 0 && frequent.isEmpty() ? null : summary.apply(new Sorted());
  }

  /** With room for the array to grow, or to be sorted. */
  @Override
  public long sizeInBytes() {
    return ENTRY_BYTES * (frequent.size() + 2L) + 3L * Double.BYTES * size;
  }

  private void add(Double value, long count) {
    if (count >= FREQUENT || (!frequent.isEmpty() && frequent.containsKey(value))) {
      frequent.merge(value, count, Long::sum);
      return;
    }
    for (int i = 0; i < count; i++) {
      if (size == rare.length) {
        makeRoom();
      }
      rare[size++] = value;
    }
  }

  private void makeRoom() {
    if (size / GROWTH_BETWEEN_SORTS >= sizeAfterSorting) {
      countFrequent();
    }
    if (size > rare.length / 2) {
      rare = Arrays.copyOf(rare, 2 * size);
    }
  }

  private void countFrequent() {
    Arrays.sort(rare, 0, size);
    int kept = 0;
    for (int start = 0; start < size; ) {
      int count = endOfRun(start) - start;
      if (count >= FREQUENT) {
        frequent.merge(rare[start], (long) count, Long::sum);
      } else {
        System.arraycopy(rare, start, rare, kept, count);
        kept += count;
      }
      start += count;
    }
    size = kept;
    sizeAfterSorting = Math.max(FREQUENT, kept);
  }

  private int endOfRun(int start) {
    int end = start + 1;
    while (end < size && Double.compare(rare[end], rare[start]) == 0) {
      end++;
    }
    return end;
  }

  /** The values in order. */
  final class Sorted {
    private final List<Map.Entry<Double, Long>> counted = new ArrayList<>(frequent.entrySet());
    private final long total;

    private int selectionsLeft;

    private Sorted() {
      selectionsLeft = counted.isEmpty() ? MOST_SELECTIONS : 0;
      if (selectionsLeft == 0) {
        Arrays.sort(rare, 0, size);
      }
      counted.sort(Map.Entry.comparingByKey());
      total = size + counted.stream().mapToLong(Map.Entry::getValue).sum();
    }

    double interpolated(double fraction) {
      double position = (total - 1.0) * fraction;
      double lower = Math.floor(position);
      double below = at(lower);
      double above = at(Math.ceil(position));
      return below == above ? below : (lower + 1 - position) * below + (position - lower) * above;
    }

    double reaching(double fraction) {
      return at(Math.ceil((total - 1.0) * fraction));
    }

    private double at(double position) {
      long place = descending ? total - 1 - (long) position : (long) position;
      if (selectionsLeft > 0) {
        if (--selectionsLeft > 0) {
          return QuickSelect.at(rare, size, (int) place);
        }
        Arrays.sort(rare, 0, size);
      }
      // Each frequent value that lies wholly before the place is taken out of it.
      for (Map.Entry<Double, Long> entry : counted) {
        int found = Arrays.binarySearch(rare, 0, size, entry.getKey());
        int before = found >= 0 ? found : -found - 1;
        if (place < before) {
          break;
        } else if (place < before + entry.getValue()) {
          return entry.getKey();
        }
        place -= entry.getValue();
      }
      return rare[(int) place];
    }
  }
}
