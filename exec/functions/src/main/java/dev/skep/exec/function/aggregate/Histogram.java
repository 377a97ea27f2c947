package dev.skep.exec.function.aggregate;

import dev.skep.exec.function.Accumulator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The streaming histogram of Ben-Haim and Tom-Tov: whenever there are too many bins, the two
 * closest become one. The partial state alternates centres and heights.
 */
final class Histogram implements Accumulator {
  /** Breaks ties between equally close bins as Hive does. */
  private static final long SEED = 31183;

  private record Bin(double centre, double height) {}

  private static final Comparator<Bin> BY_CENTRE = Comparator.comparingDouble(Bin::centre);

  private final int limit;
  private final Function<Histogram, Object> summary;
  private final List<Bin> bins = new ArrayList<>();
  private final Random ties = new Random(SEED);

  Histogram(int limit, Function<Histogram, Object> summary) {
    this.limit = limit;
    this.summary = summary;
  }

  @Override
  public void add(@Nullable Object[] arguments) {
    if (arguments[0] instanceof Double value) {
      insert(new Bin(value, 1));
      trim();
    }
  }

  @Override
  public void merge(@Nullable Object partial) {
    if (partial instanceof List<?> pairs) {
      for (int i = 0; i < pairs.size(); i += 2) {
        insert(new Bin((Double) pairs.get(i), (Double) pairs.get(i + 1)));
      }
      trim();
    }
  }

  @Override
  public Object partial() {
    return bins().stream().flatMap(List::stream).toList();
  }

  @Override
  public @Nullable Object result() {
    return bins.isEmpty() ? null : summary.apply(this);
  }

  @Override
  public long sizeInBytes() {
    return 128 + 40L * bins.size();
  }

  List<List<Double>> bins() {
    return bins.stream().map(bin -> List.of(bin.centre, bin.height)).toList();
  }

  double quantile(double fraction) {
    double total = bins.stream().mapToDouble(Bin::height).sum();
    double before = 0;
    int index = 0;
    while (index < bins.size() - 1 && (before + bins.get(index).height) / total < fraction) {
      before += bins.get(index++).height;
    }
    Bin bin = bins.get(index);
    double previous = bins.get(Math.max(0, index - 1)).centre;
    return previous + (fraction * total - before) * (bin.centre - previous) / bin.height;
  }

  private void insert(Bin bin) {
    int found = Collections.binarySearch(bins, bin, BY_CENTRE);
    if (found >= 0) {
      bins.set(found, new Bin(bin.centre, bins.get(found).height + bin.height));
    } else {
      bins.add(-found - 1, bin);
    }
  }

  private void trim() {
    while (bins.size() > limit) {
      int closest = closestPair();
      Bin left = bins.get(closest);
      Bin right = bins.remove(closest + 1);
      double height = left.height + right.height;
      bins.set(
          closest,
          new Bin(
              left.centre * (left.height / height) + right.centre / height * right.height, height));
    }
  }

  private int closestPair() {
    int closest = 0;
    int equallyClose = 0;
    double least = Double.POSITIVE_INFINITY;
    for (int i = 0; i + 1 < bins.size(); i++) {
      double gap = bins.get(i + 1).centre - bins.get(i).centre;
      if (gap < least) {
        least = gap;
        closest = i;
        equallyClose = 1;
      } else if (gap == least && ties.nextDouble() <= 1.0 / ++equallyClose) {
        closest = i;
      }
    }
    return closest;
  }
}
