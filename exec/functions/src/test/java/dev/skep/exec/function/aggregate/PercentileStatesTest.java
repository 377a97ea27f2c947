package dev.skep.exec.function.aggregate;

import static org.junit.Assert.assertEquals;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import org.junit.Test;

/** The states of the percentiles, against plain ways to the same answers. */
public class PercentileStatesTest {
  @Test
  public void histogramsMergeTheBinsThatAWalkOverAllWould() {
    Random random = new Random(1);
    List<IntToDoubleFunction> inputs =
        List.of(
            i -> i,
            i -> -i,
            Math::sqrt,
            i -> random.nextInt(2000),
            i -> random.nextInt(50_000) / 100.0,
            i -> random.nextGaussian());
    for (IntToDoubleFunction input : inputs) {
      for (int limit : List.of(2, 70, 500)) {
        Histogram histogram = new Histogram(limit, Histogram::bins);
        List<List<Double>> expected = new ArrayList<>();
        Random ties = new Random(31183);
        for (int i = 0; i < 4000; i++) {
          double value = input.applyAsDouble(i);
          histogram.add(new Object[] {value});
          add(expected, value);
          if (expected.size() > limit) {
            mergeClosest(expected, ties);
          }
        }
        assertEquals(expected, histogram.bins());
      }
    }
  }

  @Test
  public void exactPercentilesCountRareAndFrequentValues() {
    Random random = new Random(2);
    for (boolean descending : List.of(false, true)) {
      List<Double> values = new ArrayList<>();
      ValueCounts whole = new ValueCounts(descending, PercentileStatesTest::everyValue);
      for (int part = 0; part < 4; part++) {
        ValueCounts counts = new ValueCounts(descending, PercentileStatesTest::everyValue);
        for (int i = 0; i < (part == 0 ? 257 : 256); i++) {
          double value = random.nextBoolean() ? 100 * random.nextInt(10) : random.nextInt(1000);
          values.add(value);
          counts.add(new Object[] {value});
        }
        whole.merge(counts.partial());
      }
      values.sort(descending ? Comparator.reverseOrder() : Comparator.naturalOrder());
      assertEquals(values, whole.result());
    }
  }

  @Test
  public void selectionFindsWhatSortingDoes() {
    Random random = new Random(3);
    double[] odd = {Double.NaN, -0.0, 0.0, Double.NEGATIVE_INFINITY};
    for (int trial = 0; trial < 500; trial++) {
      int spread = 1 + random.nextInt(400);
      double[] values =
          random
              .ints(1 + random.nextInt(300), 0, spread)
              .mapToDouble(i -> i < odd.length ? odd[i] : i - 50)
              .toArray();
      double[] sorted = Arrays.stream(values).sorted().toArray();
      int place = random.nextInt(values.length);
      assertEquals(
          Double.valueOf(sorted[place]),
          Double.valueOf(QuickSelect.at(values, values.length, place)));
    }
  }

  private static List<Double> everyValue(ValueCounts.Sorted sorted) {
    List<Double> values = new ArrayList<>();
    for (int place = 0; place <= 1024; place++) {
      values.add(sorted.reaching(place / 1024.0));
    }
    return values;
  }

  private static void add(List<List<Double>> bins, double value) {
    List<Double> bin = List.of(value, 1.0);
    int found = Collections.binarySearch(bins, bin, Comparator.comparing(each -> each.get(0)));
    if (found >= 0) {
      bins.set(found, List.of(value, bins.get(found).get(1) + 1));
    } else {
      bins.add(-found - 1, bin);
    }
  }

  private static void mergeClosest(List<List<Double>> bins, Random ties) {
    int closest = 0;
    int equallyClose = 0;
    double least = Double.POSITIVE_INFINITY;
    for (int i = 0; i + 1 < bins.size(); i++) {
      double gap = bins.get(i + 1).get(0) - bins.get(i).get(0);
      if (gap < least) {
        least = gap;
        closest = i;
        equallyClose = 1;
      } else if (gap == least && ties.nextDouble() <= 1.0 / ++equallyClose) {
        closest = i;
      }
    }
    List<Double> left = bins.get(closest);
    List<Double> right = bins.remove(closest + 1);
    double height = left.get(1) + right.get(1);
    bins.set(
        closest,
        List.of(
            left.get(0) * (left.get(1) / height) + right.get(0) / height * right.get(1), height));
  }
}
