package dev.skep.qtests.micro;

import dev.skep.compiler.codegen.Pipeline;
import dev.skep.compiler.codegen.ProbeOperator;
import dev.skep.exec.hash.JoinShape;
import dev.skep.exec.job.Broadcast;
import dev.skep.exec.job.MapInput;
import dev.skep.exec.job.Source;
import dev.skep.exec.kernel.BroadcastTable;
import dev.skep.exec.shuffle.StoreStep;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.plan.Join;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/**
 * A broadcast join in one task: builds a table of unique keys, each with its number, probes it, and
 * sums the numbers that it finds. Half the probes find a row.
 */
@SuppressWarnings("NullAway.Init")
public class JoinTableBenchmark extends HashTableBenchmark {
  protected long expected;

  private List<Batch> probes;
  private BroadcastTable table;
  private SummingPipeline pipeline;

  @Setup
  public void prepare() {
    long[] numbers = numbers();
    expected = Arrays.stream(numbers).filter(number -> number < size).sum();
    probes = batches(numbers);
    List<Column> left = columns();
    List<Column> right = columns();
    List<DataType> types = Column.types(right);
    Source built = new HeldRows(batches(LongStream.range(0, size).toArray()));
    MapInput producer = new MapInput(List.of(built), new StoreStep(types), false);
    JoinShape shape = new JoinShape(types, List.of(false), false);
    table = new BroadcastTable(new Broadcast(types, List.of(producer)), shape);
    ProbeOperator probe =
        new ProbeOperator(
            Join.Kind.INNER, List.of(left.get(0)), right, shape, Literal.TRUE, null, table);
    pipeline = new SummingPipeline(Pipeline.of(left).then(probe), List.of(), right.get(1));
  }

  /** The number of each probing row's key. Those below {@link #size} are in the table. */
  protected final long[] numbers() {
    return randomLongs(2L * size);
  }

  @Benchmark
  public long skep() {
    long totalAndOneGroup = pipeline.run(probes);
    table.release();
    return checked(totalAndOneGroup - 1, expected);
  }

  private List<Column> columns() {
    return List.of(Column.fresh("key", keyType()), Column.fresh("value", PrimitiveType.BIGINT));
  }

  private record HeldRows(List<Batch> batches) implements Source {
    @Override
    public void read(TaskContext context, BatchSink sink) {
      batches.forEach(sink::accept);
    }

    @Override
    public long weight() {
      return batches.stream().mapToLong(Batch::sizeInBytes).sum();
    }
  }
}
