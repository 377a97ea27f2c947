package dev.skep.compiler.stage;

import dev.skep.compiler.stage.VertexInput.StageRead;
import dev.skep.exec.operator.SortColumn;
import dev.skep.exec.shuffle.Partitioner;
import dev.skep.exec.shuffle.RangePartitioner;
import dev.skep.exec.type.DataType;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.plan.SortKey;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** How a shuffle deals rows out to reduce tasks. */
public sealed interface Partitioning {
  /** For EXPLAIN. */
  String description();

  /** Called when the stages before this one have run. */
  Partitioner partitioner(Function<StageId, StageStatistics> statistics);

  /** By a function of the row alone: a hash or a bucket. */
  record ByValue(Partitioner function, String description) implements Partitioning {
    @Override
    public Partitioner partitioner(Function<StageId, StageStatistics> statistics) {
      return function;
    }
  }

  /** By ranges that hold about equally many of the rows that {@code input}'s stage sampled. */
  record ByRange(StageRead input, List<SortKey> keys) implements Partitioning {
    @Override
    public String description() {
      return "by range of " + keys;
    }

    @Override
    public Partitioner partitioner(Function<StageId, StageStatistics> statistics) {
      List<Column> columns = keys.stream().map(SortKey::column).toList();
      List<DataType> types = Column.types(columns);
      List<SortColumn> order =
          IntStream.range(0, keys.size())
              .mapToObj(i -> new SortColumn(i, keys.get(i).ascending(), keys.get(i).nullsFirst()))
              .toList();
      return new RangePartitioner(
          columns.stream().map(input.columns()::indexOf).toList(),
          types,
          order,
          new KeySamples(types, statistics.apply(input.stage()).samples()).rangeBounds(order));
    }
  }
}
