package dev.skep.qtests.micro;

import dev.skep.compiler.codegen.Pipeline;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.vector.Batch;
import dev.skep.semantic.expression.Column;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/**
 * Sums the rows' places by a key, as one task of a query does: from an empty table, through both
 * halves of the aggregation, until the groups have been read.
 */
@SuppressWarnings("NullAway.Init")
public class GroupTableBenchmark extends HashTableBenchmark {
  /** The total of the groups' sums plus their number. */
  protected long expected;

  private List<Batch> rows;
  private SummingPipeline pipeline;

  @Setup
  public void prepare() {
    long[] numbers = numbers();
    BitSet groups = new BitSet();
    Arrays.stream(numbers).forEach(number -> groups.set((int) number));
    expected = ROWS * (ROWS - 1L) / 2 + groups.cardinality();
    rows = batches(numbers);
    Column group = Column.fresh("key", keyType());
    Column value = Column.fresh("value", PrimitiveType.BIGINT);
    pipeline = new SummingPipeline(Pipeline.of(List.of(group, value)), List.of(group), value);
  }

  /** The number of each row's key. */
  protected final long[] numbers() {
    return randomLongs(size);
  }

  @Benchmark
  public long skep() {
    return checked(pipeline.run(rows), expected);
  }
}
