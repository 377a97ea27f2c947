package dev.skep.qtests.micro;

import dev.skep.exec.hash.JoinShape;
import dev.skep.exec.hash.JoinTable;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.LongVector;
import dev.skep.exec.vector.Vector;
import java.util.Arrays;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Builds and probes a {@link JoinTable} of bigint keys. Half the probes find a row. */
@SuppressWarnings("NullAway.Init")
public class JoinTableBenchmark extends Microbenchmark {
  private static final JoinShape SHAPE =
      new JoinShape(List.of(PrimitiveType.BIGINT), List.of(false), false);

  /** The gap between keys: dense ones index the table directly, and sparse ones are hashed. */
  @Param({"1", "1000003"})
  public long spacing;

  private List<Batch> blocks;
  private JoinTable table;
  private long[] probes;

  @Setup
  public void makeRows() {
    LongVector keys = new LongVector(PrimitiveType.BIGINT, ROWS);
    Arrays.setAll(keys.values, row -> row * spacing);
    blocks = List.of(new Batch(new Vector[] {keys}, ROWS));
    table = build();
    probes = Arrays.stream(randomLongs(2L * ROWS)).map(key -> key * spacing).toArray();
  }

  @Benchmark
  public JoinTable build() {
    return new JoinTable(SHAPE, blocks);
  }

  @Benchmark
  public int probe() {
    long[] keys = ((LongVector) table.rows.column(0)).values;
    int matches = 0;
    for (long key : probes) {
      for (int row = table.first(key); row >= 0; row = table.next(row)) {
        matches += table.exact || keys[row] == key ? 1 : 0;
      }
    }
    return matches;
  }
}
