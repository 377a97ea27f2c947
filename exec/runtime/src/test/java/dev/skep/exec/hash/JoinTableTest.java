package dev.skep.exec.hash;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.type.DataType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Text;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.Test;

public class JoinTableTest {
  private static final List<DataType> LONG = List.of(PrimitiveType.BIGINT);
  private static final List<DataType> TEXT = List.of(PrimitiveType.STRING);

  private static List<List<Object>> single(List<?> keys) {
    return keys.stream().map(key -> Collections.<Object>singletonList(key)).toList();
  }

  private static Batch batchOf(List<DataType> types, List<List<Object>> rows) {
    Batch batch = Batch.allocate(types, 0);
    rows.forEach(batch::appendRow);
    return batch;
  }

  /** Builds with a second thread's help, and compares each probe's chain with a map's. */
  private static JoinTable check(
      List<DataType> types, boolean nullSafe, List<List<Object>> keys, List<List<Object>> others) {
    JoinShape shape = new JoinShape(types, Collections.nCopies(types.size(), nullSafe), false);
    List<Batch> blocks = new ArrayList<>();
    for (int from = 0; from < keys.size(); from += 1000) {
      blocks.add(batchOf(types, keys.subList(from, Math.min(keys.size(), from + 1000))));
    }
    SharedWork work = new SharedWork();
    CompletableFuture<Void> helper = CompletableFuture.runAsync(work::help);
    JoinTable table = new JoinTable(shape, blocks, work);
    work.end();
    helper.join();

    Map<List<Object>, List<Integer>> expected = new HashMap<>();
    for (int row = 0; row < keys.size(); row++) {
      if (nullSafe || !keys.get(row).contains(null)) {
        expected.computeIfAbsent(keys.get(row), key -> new ArrayList<>()).add(row);
      }
    }
    List<List<Object>> probes = Stream.concat(keys.stream(), others.stream()).distinct().toList();
    Batch batch = batchOf(types, probes);
    Vector[] columns = new Vector[types.size()];
    Arrays.setAll(columns, batch::column);
    int[] rows = IntStream.range(0, probes.size()).toArray();
    int[] firsts = new int[rows.length];
    new JoinProbe().find(table, columns, rows, rows.length, firsts);
    for (int row : rows) {
      assertEquals(
          expected.getOrDefault(probes.get(row), List.of()),
          IntStream.iterate(firsts[row], at -> at >= 0, table::next).boxed().toList());
      if (shape.hashIsKey() && probes.get(row).get(0) instanceof Long key) {
        assertEquals(firsts[row], table.first(key));
      }
    }
    return table;
  }

  private static JoinTable checkLongs(List<Long> keys) {
    return check(
        LONG, false, single(keys), single(Arrays.asList(0L, null, Long.MIN_VALUE, Long.MAX_VALUE)));
  }

  @Test
  public void denseKeysChainInInputOrder() {
    assertTrue(checkLongs(Arrays.asList(5L, -3L, null, 5L, 9L, 5L)).isDense());
    assertTrue(checkLongs(new Random(1).longs(100_000, -70_000, 9).boxed().toList()).isDense());
  }

  @Test
  public void sparseKeysChainInInputOrder() {
    List<Long> keys =
        new Random(1).longs(100_000, -9, 70_000).map(key -> key << 40).boxed().toList();
    assertFalse(checkLongs(keys).isDense());
  }

  @Test
  public void aRangeWiderThanALongIsNotDense() {
    assertFalse(checkLongs(List.of(Long.MIN_VALUE, Long.MAX_VALUE)).isDense());
  }

  @Test
  public void anEmptyTableMatchesNothing() {
    checkLongs(List.of());
  }

  @Test
  public void textMatchesWithAndWithoutNulls() {
    List<Text> keys =
        new Random(1)
            .ints(70_000, 0, 30_000)
            .mapToObj(n -> n % 1000 == 0 ? null : Text.of(String.valueOf(n).repeat(n % 7)))
            .toList();
    check(TEXT, false, single(keys), single(List.of(Text.of("absent"))));
    check(TEXT, true, single(keys), single(List.of(Text.of("absent"))));
  }

  @Test
  public void keysWithOneHashStayApart() {
    List<List<Object>> keys =
        LongStream.range(0, 60)
            .mapToObj(n -> Arrays.<Object>asList(n % 40, -KeyHashes.combine(n % 40, 0)))
            .toList();
    check(
        List.of(PrimitiveType.BIGINT, PrimitiveType.BIGINT),
        false,
        keys.subList(30, 60),
        keys.subList(0, 30));
  }

  @Test
  public void aFailedPieceFailsTheLeader() {
    SharedWork work = new SharedWork();
    CompletableFuture<Void> helper = CompletableFuture.runAsync(work::help);
    assertThrows(
        ArithmeticException.class,
        () -> work.forEach(100, piece -> assertTrue(100 / (piece - 50) != 0)));
    work.end();
    helper.join();
  }
}
