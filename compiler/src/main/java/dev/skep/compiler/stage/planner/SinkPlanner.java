package dev.skep.compiler.stage.planner;

import dev.skep.compiler.stage.Partitioning;
import dev.skep.compiler.stage.Size;
import dev.skep.compiler.stage.StageSettings;
import dev.skep.compiler.stage.VertexOutput.ResultWrite;
import dev.skep.compiler.stage.VertexOutput.TargetWrite;
import dev.skep.compiler.stage.planner.Fragment.MapPhase;
import dev.skep.compiler.stage.planner.Fragment.ShuffleSide;
import dev.skep.compiler.statistics.TableFiles;
import dev.skep.exec.shuffle.BucketPartitioner;
import dev.skep.exec.write.BucketLayout;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.plan.QueryPlan;
import dev.skep.semantic.plan.Sink;
import dev.skep.semantic.plan.SortKey;
import dev.skep.semantic.plan.Target;
import dev.skep.tables.layout.ChangeArrangement;
import dev.skep.tables.layout.PartitionFiles;
import dev.skep.tables.layout.RowArrangement;
import java.util.List;

/** Plans the last stage of a sink, with the rows arranged as its target needs them. */
record SinkPlanner(
    OperatorPlanner operators, Exchanges exchanges, TableFiles files, QueryPlan query) {
  /** From this many dynamic partitions on, a cluster's tasks would leave many small files each. */
  private static final int PARTITIONS_WORTH_A_SHUFFLE = 8;

  void plan(Sink sink) {
    if (sink.target() instanceof Target.Result) {
      Fragment rows = operators.plan(sink.input(), RequiredProperties.RESULT);
      exchanges.graph().add(rows, new ResultWrite(sink.columns()));
      return;
    }
    Target.Stored target = (Target.Stored) sink.target();
    Fragment rows = operators.plan(sink.input(), RequiredProperties.NONE);
    if (target instanceof Target.Changes changes) {
      planChanges(sink, rows, changes);
      return;
    }
    RowArrangement needed = files.arrangement(target);
    Fragment arranged =
        needed.buckets() != null
            ? byBucket(sink, rows, needed.buckets())
            : needed.partitioner() != null
                ? shuffled(
                    sink, rows, new Partitioning.ByValue(needed.partitioner(), "by partition"))
                : byPartition(sink, rows, needed.partitionColumns());
    exchanges.graph().add(arranged, new TargetWrite(sink.columns(), target, 0));
  }

  private void planChanges(Sink sink, Fragment input, Target.Changes target) {
    ChangeArrangement needed = files.changeArrangement(target);
    List<Column> columns = sink.columns();
    // A few changes may have many large files rewritten, which one task should not do alone.
    long rewritten =
        needed.rewritesFiles()
            ? files.scanned(target, query).stream().mapToLong(PartitionFiles::bytes).sum()
            : 0;
    boolean spread = rewritten > exchanges.settings().get(StageSettings.SINGLE_TASK_BYTES);
    Fragment rows = spread ? input : exchanges.singleIfSmall(input, sink.input());
    if (spread || !rows.distribution().isSingle()) {
      ShuffleSide side =
          new ShuffleSide(
              exchanges.maps(rows, columns, sink.input()),
              columns,
              new Partitioning.ByValue(needed.partitioner(), "by row id"));
      rows =
          exchanges.shuffle(
              List.of(side),
              Size.of(exchanges.bytes(sink.input()) + rewritten),
              Distribution.ARBITRARY);
    }
    List<SortKey> order =
        needed.order().stream().map(i -> new SortKey(columns.get(i), true, true)).toList();
    exchanges
        .graph()
        .add(OrderPlanner.sorted(rows, order), new TargetWrite(columns, target, rewritten));
  }

  private Fragment shuffled(Sink sink, Fragment input, Partitioning partitioning) {
    List<Column> columns = sink.columns();
    Fragment rows = exchanges.singleIfSmall(input, sink.input());
    if (rows.distribution().isSingle()) {
      return rows;
    }
    ShuffleSide side =
        new ShuffleSide(exchanges.maps(rows, columns, sink.input()), columns, partitioning);
    return exchanges.shuffle(
        List.of(side), Size.of(exchanges.bytes(sink.input())), Distribution.ARBITRARY);
  }

  private Fragment byBucket(Sink sink, Fragment input, BucketLayout buckets) {
    List<Column> columns = sink.columns();
    Fragment rows =
        shuffled(
            sink, input, new Partitioning.ByValue(new BucketPartitioner(buckets), "by bucket"));
    return OrderPlanner.sorted(
        rows,
        buckets.order().stream()
            .map(key -> new SortKey(columns.get(key.column()), key.ascending(), key.ascending()))
            .toList());
  }

  private Fragment byPartition(Sink sink, Fragment rows, int partitionColumns) {
    if (partitionColumns == 0
        || !exchanges.capacity().distributed()
        || !(rows instanceof MapPhase)
        || !rows.distribution().order().isEmpty()) {
      return rows;
    }
    List<Column> dynamic =
        sink.columns().subList(sink.columns().size() - partitionColumns, sink.columns().size());
    double partitions =
        dynamic.stream()
            .mapToDouble(column -> exchanges.estimator().distinct(sink.input(), column))
            .reduce(1, (a, b) -> a * b);
    return partitions < PARTITIONS_WORTH_A_SHUFFLE
        ? rows
        : exchanges.groupBy(
            exchanges.singleIfSmall(rows, sink.input()), sink.columns(), dynamic, sink.input());
  }
}
