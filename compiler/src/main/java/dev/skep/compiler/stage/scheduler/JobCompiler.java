package dev.skep.compiler.stage.scheduler;

import dev.skep.compiler.codegen.Pipeline;
import dev.skep.compiler.codegen.PipelineCompiler;
import dev.skep.compiler.codegen.ProbeOperator;
import dev.skep.compiler.stage.BuildSide;
import dev.skep.compiler.stage.Partitioning;
import dev.skep.compiler.stage.Shuffle;
import dev.skep.compiler.stage.Stage;
import dev.skep.compiler.stage.StageId;
import dev.skep.compiler.stage.StageStatistics;
import dev.skep.compiler.stage.Vertex;
import dev.skep.compiler.stage.VertexInput;
import dev.skep.compiler.stage.VertexInput.ConstantRows;
import dev.skep.compiler.stage.VertexInput.StageRead;
import dev.skep.compiler.stage.VertexInput.TableScan;
import dev.skep.compiler.stage.VertexOutput;
import dev.skep.compiler.stage.VertexOutput.BroadcastWrite;
import dev.skep.compiler.stage.VertexOutput.Materialize;
import dev.skep.compiler.stage.VertexOutput.ResultWrite;
import dev.skep.compiler.stage.VertexOutput.SampleKeys;
import dev.skep.compiler.stage.VertexOutput.ShuffleWrite;
import dev.skep.compiler.stage.VertexOutput.TargetWrite;
import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.input.MeteredSource;
import dev.skep.exec.input.TableSource;
import dev.skep.exec.job.Job;
import dev.skep.exec.job.MapInput;
import dev.skep.exec.job.Reduce;
import dev.skep.exec.job.Reducer;
import dev.skep.exec.job.Source;
import dev.skep.exec.kernel.ColumnsStep;
import dev.skep.exec.kernel.KernelStep;
import dev.skep.exec.kernel.MeterStep;
import dev.skep.exec.kernel.RuntimeFilter;
import dev.skep.exec.kernel.SampleStep;
import dev.skep.exec.kernel.ShuffleJoin;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.shuffle.HashPartitioner;
import dev.skep.exec.shuffle.ShuffleStep;
import dev.skep.exec.shuffle.StoreStep;
import dev.skep.exec.task.Step;
import dev.skep.exec.type.DataType;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.plan.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes the job of a stage whose inputs are ready: binds it to their rows and generates code. */
final class JobCompiler {
  private static final int SAMPLED_SOURCES = 8;
  private static final long SAMPLED_WEIGHT = 16 << 20;

  private final PipelineCompiler pipelines;
  private final Settings settings;
  private final Function<Target, Step> writers;
  private final IntermediateData data;
  private final Function<StageId, StageStatistics> statistics;
  private final Function<StageId, List<Source>> rows;
  private final boolean metered;

  /** With {@code metered}, each operator is measured on its own. */
  JobCompiler(
      PipelineCompiler pipelines,
      Settings settings,
      Function<Target, Step> writers,
      IntermediateData data,
      Function<StageId, StageStatistics> statistics,
      Function<StageId, List<Source>> rows,
      boolean metered) {
    this.pipelines = pipelines;
    this.settings = settings;
    this.writers = writers;
    this.data = data;
    this.statistics = statistics;
    this.rows = rows;
    this.metered = metered;
  }

  Job compile(Stage stage, int number) {
    Meters meters = new Meters(stage, metered);
    VertexOutput output = stage.output();
    Step last = step(output);
    Shuffle shuffle = stage.shuffle();
    List<Step> sends =
        shuffle == null ? List.of() : shuffle.inputs().stream().map(this::step).toList();
    List<MapInput> maps = new ArrayList<>();
    for (Vertex map : stage.maps()) {
      Step end = map.output() instanceof ShuffleWrite write ? sends.get(write.tag()) : last;
      maps.add(map(map, end, meters.first(map)));
    }
    return new Job(
        number,
        maps,
        shuffle == null ? null : reduce(stage, shuffle, last, meters.first(shuffle.reduce())),
        storedTypes(output),
        stage.buildSides().stream().map(side -> broadcast(side).rows()).toList(),
        last.locations(),
        stage.inClient());
  }

  private MapInput map(Vertex vertex, Step last, int firstMeter) {
    Pipeline pipeline = BroadcastState.bind(vertex, this::broadcast);
    List<Source> sources = sources(vertex.input(), pipeline.filters(), firstMeter);
    return new MapInput(
        vertex.output() instanceof SampleKeys ? somePieces(sources) : sources,
        pipelines.compile(pipeline, vertex.output().columns(), last, firstMeter),
        vertex.divisible());
  }

  private Reduce reduce(Stage stage, Shuffle shuffle, Step last, int firstMeter) {
    Vertex vertex = shuffle.reduce();
    Pipeline pipeline = BroadcastState.bind(vertex, this::broadcast);
    Step first = pipelines.compile(pipeline, vertex.output().columns(), last, firstMeter);
    boolean replicated =
        shuffle.inputs().get(0).partitioning() instanceof Partitioning.ByValue by
            && by.function() instanceof HashPartitioner hash
            && hash.replicates()
            && !hash.hotKeys().isEmpty();
    return new Reduce(
        shuffle.inputs().stream().map(input -> Column.types(input.columns())).toList(),
        shuffle.inputs().size() == 1 ? new Reducer.Single(first) : join(pipeline, first),
        shuffle.tasks(),
        vertex.input().weight().bytes(statistics),
        vertex.output() instanceof TargetWrite write ? write.rewrittenBytes() : 0,
        replicated,
        divisibleMaps(stage, shuffle));
  }

  private static Set<Integer> divisibleMaps(Stage stage, Shuffle shuffle) {
    ShuffleWrite probe = shuffle.inputs().get(shuffle.inputs().size() - 1);
    return IntStream.range(0, stage.maps().size())
        .filter(
            i ->
                shuffle.divisible()
                    && ((ShuffleWrite) stage.maps().get(i).output()).tag() == probe.tag())
        .boxed()
        .collect(Collectors.toSet());
  }

  private static Reducer join(Pipeline pipeline, Step first) {
    ProbeOperator probe = (ProbeOperator) pipeline.operators().get(0);
    return new ShuffleJoin(
        probe.shape(),
        Column.types(pipeline.input()),
        (KernelStep) (first instanceof MeterStep meter ? meter.next() : first),
        probe.kind().keepsUnmatchedRight(),
        first instanceof MeterStep meter ? meter.point() : -1);
  }

  private BroadcastState broadcast(BuildSide side) {
    return data.broadcast(
        side,
        () -> side.producers().stream().map(each -> map(each, step(each.output()), -1)).toList());
  }

  private List<Source> sources(VertexInput input, List<RuntimeFilter> filters, int firstMeter) {
    if (input instanceof TableScan scan) {
      TableSource.Reading all = scan.reading();
      TableSource.Reading reading =
          new TableSource.Reading(all.fields(), all.ranges(), filters, all.expansion());
      return scan.splits().stream()
          .map(split -> new TableSource(reading, split))
          .<Source>map(source -> firstMeter < 0 ? source : new MeteredSource(firstMeter, source))
          .toList();
    } else if (input instanceof ConstantRows constants) {
      return List.of(constants.source());
    }
    return rows.apply(((StageRead) input).stage());
  }

  /** A few pieces, spread evenly over the sources. */
  private List<Source> somePieces(List<Source> sources) {
    List<MapInput> pieces =
        new MapInput(sources, new StoreStep(List.of()), true).divide(SAMPLED_WEIGHT, settings);
    int stride = pieces.size() / SAMPLED_SOURCES + 1;
    return IntStream.iterate(0, i -> i < pieces.size(), i -> i + stride)
        .boxed()
        .flatMap(i -> pieces.get(i).sources().stream())
        .toList();
  }

  private Step step(VertexOutput output) {
    List<Column> columns = output.columns();
    List<DataType> types = Column.types(columns);
    if (output instanceof ShuffleWrite write) {
      return new ShuffleStep(types, write.tag(), write.partitioning().partitioner(statistics));
    } else if (output instanceof TargetWrite write) {
      return writers.apply(write.target());
    } else if (output instanceof SampleKeys) {
      return sample(columns, columns, new ColumnsStep(List.of(), new StoreStep(List.of())));
    } else if (output instanceof Materialize rows) {
      Step store = new StoreStep(types);
      return rows.sampled().isEmpty() ? store : sample(rows.sampled(), columns, store);
    } else if (output instanceof BroadcastWrite || output instanceof ResultWrite) {
      return new StoreStep(types);
    }
    throw ErrorCode.INTERNAL.raise("no step for " + output.describe());
  }

  private static Step sample(List<Column> sampled, List<Column> columns, Step next) {
    return new SampleStep(sampled.stream().map(columns::indexOf).toList(), next);
  }

  /** As in {@link Job}. */
  private static @Nullable List<DataType> storedTypes(VertexOutput output) {
    if (output instanceof TargetWrite) {
      return null;
    }
    return output instanceof SampleKeys ? List.of() : Column.types(output.columns());
  }
}
