package dev.skep.exec.operator;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.task.Step;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Text;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.exec.vector.RandomRows;
import dev.skep.exec.vector.Vector;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class SortingTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void sortAgreesWithAStableComparisonSort() {
    for (int seed = 0; seed < 150; seed++) {
      Trial trial = trial(seed);
      List<DataType> types = types(trial);
      List<List<Object>> rows = rows(trial, types);
      List<SortColumn> keys = IntStream.range(0, seed % 3 + 1).mapToObj(trial::key).toList();
      assertEquals(
          "seed " + seed,
          rows.stream().sorted(Trial.comparator(keys)).toList(),
          trial.run(next -> new SortStep(types, keys, next), types, rows));
      assertEquals(trial.alwaysSpill && !rows.isEmpty(), trial.spilled);
    }
  }

  @Test
  public void sortMergesInSeveralPassesWhenMemoryIsShort() {
    Trial trial = trial(0);
    trial.memory = 1 << 20;
    List<DataType> types = List.of(PrimitiveType.INT, PrimitiveType.STRING);
    List<List<Object>> rows =
        IntStream.range(0, 200_000)
            .mapToObj(i -> List.<Object>of(trial.random.nextInt(50), Text.of("row " + i)))
            .toList();
    List<SortColumn> keys = List.of(trial.key(0));
    assertEquals(
        rows.stream().sorted(Trial.comparator(keys)).toList(),
        trial.run(next -> new SortStep(types, keys, next), types, rows));
    assertTrue(trial.spilled);
  }

  @Test
  public void topNAgreesWithSortingAndCounting() {
    for (int seed = 0; seed < 240; seed++) {
      Trial trial = trial(seed);
      List<DataType> types = types(trial);
      List<List<Object>> rows = rows(trial, types);
      List<Integer> partitionBy = IntStream.range(0, seed % 3).boxed().toList();
      List<SortColumn> keys =
          IntStream.range(2, 2 + trial.random.nextInt(3)).mapToObj(trial::key).toList();
      long count = List.of(0L, 1L, 1L, 3L, 100L, Long.MAX_VALUE).get(trial.random.nextInt(6));
      boolean ties = trial.random.nextBoolean();
      List<List<Object>> expected = firstRows(rows, partitionBy, keys, count, ties);
      Function<Step, Step> whole =
          next -> new TopNStep(types, partitionBy, keys, count, ties, next);
      assertEquals("seed " + seed, expected, trial.run(whole, types, rows));

      List<List<Object>> partial =
          trial.run(
              next -> new TopNStep(types, partitionBy, keys, count, ties, true, next), types, rows);
      assertFalse(trial.spilled);
      assertEquals("seed " + seed, expected, firstRows(partial, partitionBy, keys, count, ties));
    }
  }

  @Test
  public void limitPassesARangeOfRows() {
    for (int seed = 0; seed < 30; seed++) {
      Trial trial = trial(seed);
      List<DataType> types = types(trial);
      List<List<Object>> rows = trial.source.rows(types, 60);
      int offset = trial.random.nextInt(70);
      int count = trial.random.nextInt(40);
      assertEquals(
          rows.stream().skip(offset).limit(count).toList(),
          trial.run(next -> new LimitStep(offset, count, next), types, rows));
    }
  }

  @Test
  public void limitStopsItsInputOnceItHasEnough() {
    Batch two = new Batch(new Vector[0], 2);
    BatchSink limit =
        new LimitStep(1, 3, context -> new ConsumingSink(batch -> {}))
            .open(RandomRows.context(folder.getRoot().toPath(), false, 0));
    limit.accept(two);
    assertTrue(limit.wantsMore());
    limit.accept(two);
    assertFalse(limit.wantsMore());
  }

  private Trial trial(int seed) {
    return new Trial(seed, folder.getRoot().toPath());
  }

  private static List<DataType> types(Trial trial) {
    return Stream.generate(trial.source::type).limit(5).toList();
  }

  private static List<List<Object>> rows(Trial trial, List<DataType> types) {
    return trial.source.rows(
        types, trial.random.nextInt(trial.random.nextInt(8) == 0 ? 8000 : 200));
  }

  private static List<List<Object>> firstRows(
      List<List<Object>> rows,
      List<Integer> partitionBy,
      List<SortColumn> keys,
      long count,
      boolean ties) {
    Comparator<List<Object>> order = Trial.comparator(keys);
    Map<List<Object>, List<List<Object>>> kept =
        new TreeMap<>(Trial.comparator(SortColumn.grouping(partitionBy)));
    for (List<Object> row : rows.stream().sorted(order).toList()) {
      List<List<Object>> first = kept.computeIfAbsent(row, unused -> new ArrayList<>());
      if (first.size() < count
          || (ties && count > 0 && order.compare(row, first.get(first.size() - 1)) == 0)) {
        first.add(row);
      }
    }
    return kept.values().stream().flatMap(List::stream).toList();
  }
}
