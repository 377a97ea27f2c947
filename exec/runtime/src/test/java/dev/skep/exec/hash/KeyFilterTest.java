package dev.skep.exec.hash;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.format.ColumnRange;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.vector.Batch;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.Test;

public class KeyFilterTest {
  private static Batch batchOf(DataType type, List<?> values) {
    Batch batch = Batch.allocate(List.of(type), 0);
    values.forEach(value -> batch.appendRow(Collections.singletonList(value)));
    return batch;
  }

  private static KeyFilter filterOf(DataType type, List<?> keys) {
    return new KeyFilter(type, 0, 1 << 30, action -> action.accept(batchOf(type, keys)));
  }

  private static List<Object> passing(KeyFilter filter, DataType type, List<?> values) {
    int[] rows = IntStream.range(0, values.size()).toArray();
    int count = filter.select(batchOf(type, values).column(0), rows, rows.length);
    return Arrays.stream(rows, 0, count).<Object>mapToObj(values::get).toList();
  }

  @Test
  public void closeIntegersAreFilteredExactly() {
    KeyFilter filter = filterOf(PrimitiveType.BIGINT, Arrays.asList(-70L, null, 3L, 900L));
    List<Long> probes =
        Arrays.asList(Long.MIN_VALUE, -71L, -70L, -6L, 0L, null, 3L, 900L, 901L, Long.MAX_VALUE);
    assertEquals(List.of(-70L, 3L, 900L), passing(filter, PrimitiveType.BIGINT, probes));
  }

  @Test
  public void aBitmapKeepsTheOrderOfManyRows() {
    List<Long> keys = new Random(1).longs(100, 0, 200).boxed().toList();
    List<Long> probes = new Random(2).longs(1000, -50, 250).boxed().toList();
    assertEquals(
        probes.stream().filter(keys::contains).toList(),
        passing(filterOf(PrimitiveType.BIGINT, keys), PrimitiveType.BIGINT, probes));
  }

  @Test
  public void scatteredKeysAllPassAndFewOthersDo() {
    List<Long> keys = new Random(1).longs(5000).boxed().toList();
    KeyFilter filter = filterOf(PrimitiveType.BIGINT, keys);
    assertEquals(keys, passing(filter, PrimitiveType.BIGINT, keys));
    assertTrue(
        passing(filter, PrimitiveType.BIGINT, new Random(2).longs(5000).boxed().toList()).size()
            < 250);
  }

  @Test
  public void theTwoZerosAreOneKey() {
    assertTrue(filterOf(PrimitiveType.DOUBLE, List.of(0.0)).mayContain(-0.0));
  }

  @Test
  public void nothingPassesWithoutKeys() {
    assertEquals(
        List.of(),
        passing(filterOf(PrimitiveType.BIGINT, List.of()), PrimitiveType.BIGINT, List.of(0L, 1L)));
  }

  @Test
  public void boundsThatANarrowColumnCannotHoldGiveNoRange() {
    KeyFilter filter = filterOf(PrimitiveType.BIGINT, List.of(1L, 1L << 32));
    assertEquals(Optional.empty(), filter.range(0, PrimitiveType.INT));
    assertEquals(
        Optional.of(new ColumnRange(0, 1L, 1L << 32)), filter.range(0, PrimitiveType.BIGINT));
  }
}
