package dev.skep.exec.function.aggregate;

import dev.skep.exec.function.Accumulator;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The streaming histogram of Ben-Haim and Tom-Tov: whenever there are too many bins, the two
 * closest become one. The partial state alternates centres and heights.
 */
final class Histogram implements Accumulator {

  private final int limit;
  private final Function<Histogram, Object> summary;
  private final HistogramBins bins = new HistogramBins();

  Histogram(int limit, Function<Histogram, Object> summary) {
    this.limit = limit;
    this.summary = summary;
  }

  @Override
  public void add(@Nullable Object[] arguments) {
    if (arguments[0] instanceof Double value) {
      bins.add(value, 1);
      trim();
    }
  }

  @Override
  public void merge(@Nullable Object partial) {
    if (partial instanceof List<?> pairs) {
      for (int i = 0; i < pairs.size(); i += 2) {
        bins.add((Double) pairs.get(i), (Double) pairs.get(i + 1));
      }
      trim();
    }
  }

  @Override
  public Object partial() {
    return Arrays.stream(bins.toArray()).boxed().toList();
  }

  @Override
  public @Nullable Object result() {
    return bins.size() == 0 ? null : summary.apply(this);
  }

  @Override
  public long sizeInBytes() {
    return 64 + bins.sizeInBytes();
  }

  List<List<Double>> bins() {
    double[] all = bins.toArray();
    return IntStream.range(0, bins.size())
        .mapToObj(i -> List.of(all[2 * i], all[2 * i + 1]))
        .toList();
  }

  double quantile(double fraction) {
    double[] all = bins.toArray();
    double total = IntStream.range(0, bins.size()).mapToDouble(i -> all[2 * i + 1]).sum();
    double before = 0;
    int at = 0;
    for (; at < all.length - 2 && (before + all[at + 1]) / total < fraction; at += 2) {
      before += all[at + 1];
    }
    double previous = all[Math.max(0, at - 2)];
    return previous + (fraction * total - before) * (all[at] - previous) / all[at + 1];
  }

  private void trim() {
    while (bins.size() > limit) {
      bins.mergeClosest();
    }
  }
}
