package dev.skep.exec.hash;

import static org.junit.Assert.assertEquals;

import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.vector.Batch;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.Test;

public class JoinTableTest {
  private static final JoinShape SHAPE =
      new JoinShape(List.of(PrimitiveType.BIGINT), List.of(false), false);

  private static void check(List<Long> keys, boolean exact) {
    Batch block = Batch.allocate(SHAPE.types(), 0);
    keys.forEach(key -> block.appendRow(Collections.singletonList(key)));
    JoinTable table = new JoinTable(SHAPE, List.of(block));
    assertEquals(exact, table.exact);
    for (Long key :
        Stream.concat(
                keys.stream().filter(Objects::nonNull),
                Stream.of(0L, Long.MIN_VALUE, Long.MAX_VALUE))
            .toList()) {
      List<Integer> found =
          IntStream.iterate(table.first(key), row -> row >= 0, table::next)
              .filter(row -> exact || key.equals(keys.get(row)))
              .boxed()
              .toList();
      assertEquals(
          IntStream.range(0, keys.size()).filter(row -> key.equals(keys.get(row))).boxed().toList(),
          found);
    }
  }

  @Test
  public void denseKeysChainInInputOrder() {
    check(Arrays.asList(5L, -3L, null, 5L, 9L, 5L), true);
  }

  @Test
  public void sparseKeysChainInInputOrder() {
    check(new Random(1).longs(500, -100, 100).map(key -> key << 40).boxed().toList(), false);
  }

  @Test
  public void aRangeWiderThanALongIsNotDense() {
    check(List.of(Long.MIN_VALUE, Long.MAX_VALUE), false);
  }
}
