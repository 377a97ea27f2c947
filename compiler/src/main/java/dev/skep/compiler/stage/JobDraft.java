package dev.skep.compiler.stage;

import dev.skep.compiler.codegen.KernelCache;
import dev.skep.compiler.codegen.Pipeline;
import dev.skep.compiler.codegen.PipelineCompiler;
import dev.skep.compiler.codegen.PipelineOperator;
import dev.skep.compiler.codegen.ProbeOperator;
import dev.skep.compiler.stage.Fragment.Branch;
import dev.skep.compiler.stage.Fragment.Feed;
import dev.skep.compiler.stage.Fragment.Maps;
import dev.skep.compiler.stage.Fragment.Shuffled;
import dev.skep.compiler.stage.JobSummary.OperatorSummary;
import dev.skep.compiler.stage.JobSummary.PipelineSummary;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.job.Broadcast;
import dev.skep.exec.job.Job;
import dev.skep.exec.job.MapInput;
import dev.skep.exec.job.Reduce;
import dev.skep.exec.job.Reducer;
import dev.skep.exec.kernel.BroadcastTable;
import dev.skep.exec.kernel.KernelStep;
import dev.skep.exec.kernel.MeterStep;
import dev.skep.exec.kernel.MeterStep.Measure;
import dev.skep.exec.kernel.ShuffleJoin;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.shuffle.HashPartitioner;
import dev.skep.exec.shuffle.ShuffleStep;
import dev.skep.exec.task.Step;
import dev.skep.exec.type.DataType;
import dev.skep.exec.write.FileSink;
import dev.skep.semantic.expression.Column;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compiles the pipelines of one job or broadcast, and notes what they are and what they read. */
final class JobDraft {
  /** Where a pipeline's rows go. */
  record End(List<Column> columns, Step step, String description) {}

  /** The lines are made only if someone asks. Without meters, {@code firstMeter} is -1. */
  private record Noted(
      String title, Supplier<List<String>> lines, int firstMeter, List<String> sources) {}

  private final KernelCache kernels;
  private final Settings settings;
  private final Warnings warnings;
  private final boolean metered;
  private final IdentityHashMap<Broadcast, JobDraft> knownBroadcasts;
  private final List<Noted> pipelines = new ArrayList<>();
  private final Set<Broadcast> broadcasts = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<Integer> dependencies = new TreeSet<>();
  private final List<Runnable> releases = new ArrayList<>();
  private int meters;

  JobDraft(
      KernelCache kernels,
      Settings settings,
      Warnings warnings,
      boolean metered,
      IdentityHashMap<Broadcast, JobDraft> knownBroadcasts) {
    this.kernels = kernels;
    this.settings = settings;
    this.warnings = warnings;
    this.metered = metered;
    this.knownBroadcasts = knownBroadcasts;
  }

  /** The {@code storedTypes} are as in {@link Job}. */
  Job job(int number, Fragment fragment, End end, @Nullable List<DataType> storedTypes) {
    List<MapInput> maps = new ArrayList<>();
    Reduce reduce = null;
    if (fragment instanceof Shuffled shuffled) {
      List<List<DataType>> types = new ArrayList<>();
      for (Feed feed : shuffled.feeds()) {
        Step send = new ShuffleStep(Column.types(feed.columns()), types.size(), feed.partitioner());
        maps.addAll(
            maps(
                "Map",
                feed.maps(),
                new End(feed.columns(), send, "Shuffle " + feed.description())));
        types.add(Column.types(feed.columns()));
      }
      reduce =
          new Reduce(
              types,
              reducer(shuffled, end),
              shuffled.tasks(),
              shuffled.estimatedBytes(),
              shuffled.feeds().get(0).partitioner() instanceof HashPartitioner hash
                  && hash.replicates()
                  && !hash.hotKeys().isEmpty());
    } else {
      maps.addAll(maps("Map", (Maps) fragment, end));
    }
    return new Job(
        number,
        maps,
        reduce,
        storedTypes,
        List.copyOf(broadcasts),
        end.step() instanceof FileSink sink ? List.of(sink.stagingDirectory()) : List.of(),
        fragment.distribution().tasks() == Distribution.Tasks.ONE_IN_CLIENT);
  }

  List<MapInput> maps(String title, Maps maps, End end) {
    List<MapInput> inputs = new ArrayList<>();
    for (Branch branch : maps.branches()) {
      Stored stored = branch.stored();
      if (stored != null) {
        dependencies.add(stored.job());
        releases.add(stored::consumed);
      }
      inputs.add(
          new MapInput(
              branch.sources(),
              compile(title, branch.title(), branch.pipeline(), end),
              !maps.distribution().isSingle()));
    }
    return inputs;
  }

  /** Frees what only this job was to read. */
  void releaseInputs() {
    releases.forEach(Runnable::run);
  }

  JobSummary summary(int number, JobSummary.@Nullable Run run, Map<String, Long> counters) {
    List<PipelineSummary> summaries = new ArrayList<>();
    for (Noted pipeline : pipelines) {
      List<String> lines = pipeline.lines().get();
      List<OperatorSummary> operators =
          IntStream.range(0, lines.size())
              .mapToObj(
                  i ->
                      run == null || pipeline.firstMeter() < 0
                          ? new OperatorSummary(lines.get(i), -1, -1, -1)
                          : measured(lines, i, pipeline.firstMeter(), counters))
              .toList();
      summaries.add(new PipelineSummary(pipeline.title(), operators, pipeline.sources()));
    }
    return new JobSummary(number, List.copyOf(dependencies), summaries, run);
  }

  /** A meter stands after each line but the last. */
  private static OperatorSummary measured(
      List<String> lines, int line, int firstMeter, Map<String, Long> counters) {
    int before = firstMeter + line - 1;
    boolean last = line == lines.size() - 1;
    ToLongFunction<Measure> own =
        measure ->
            line == 0
                ? -1
                : counters.getOrDefault(measure.at(before), 0L)
                    - (last ? 0 : counters.getOrDefault(measure.at(before + 1), 0L));
    long rows = counters.getOrDefault(Measure.ROWS.at(last ? before : before + 1), 0L);
    return new OperatorSummary(
        lines.get(line),
        rows,
        line == 0
            ? counters.getOrDefault(Measure.NANOS_BEFORE.at(firstMeter), 0L)
            : own.applyAsLong(Measure.NANOS),
        own.applyAsLong(Measure.SPILLED_BYTES));
  }

  private Reducer reducer(Shuffled shuffled, End end) {
    Step first = compile("Reduce", "Read shuffle", shuffled.pipeline(), end);
    if (shuffled.feeds().size() == 1) {
      return new Reducer.Single(first);
    }
    ProbeOperator probe = (ProbeOperator) shuffled.pipeline().operators().get(0);
    KernelStep kernel = (KernelStep) (first instanceof MeterStep meter ? meter.next() : first);
    return new ShuffleJoin(
        probe.shape(),
        Column.types(shuffled.pipeline().input()),
        kernel,
        probe.kind().keepsUnmatchedRight(),
        first instanceof MeterStep meter ? meter.point() : -1);
  }

  private Step compile(String title, String source, Pipeline pipeline, End end) {
    pipeline.filters().forEach(filter -> use(filter.keys().broadcast()));
    for (PipelineOperator operator : pipeline.operators()) {
      BroadcastTable table = operator instanceof ProbeOperator probe ? probe.broadcast() : null;
      if (table != null) {
        releases.add(table::release);
        releases.add(use(table.broadcast())::releaseInputs);
      }
    }
    int firstMeter = metered ? meters : -1;
    meters += pipeline.operators().size() + 1;
    List<String> sources = new ArrayList<>();
    pipelines.add(new Noted(title, () -> lines(source, pipeline, end), firstMeter, sources));
    return new PipelineCompiler(kernels, settings, warnings, text -> sources.add(0, text))
        .compile(pipeline, end.columns(), end.step(), firstMeter);
  }

  private JobDraft use(Broadcast broadcast) {
    JobDraft producer = Objects.requireNonNull(knownBroadcasts.get(broadcast));
    if (broadcasts.add(broadcast)) {
      broadcasts.addAll(producer.broadcasts);
      dependencies.addAll(producer.dependencies);
      producer.pipelines.stream()
          .filter(pipeline -> !pipelines.contains(pipeline))
          .forEachOrdered(pipelines::add);
    }
    return producer;
  }

  private static List<String> lines(String source, Pipeline pipeline, End end) {
    List<Column> filtered =
        pipeline.filters().stream().map(filter -> pipeline.input().get(filter.column())).toList();
    List<String> lines =
        new ArrayList<>(
            List.of(source + (filtered.isEmpty() ? "" : " with join filters on " + filtered)));
    pipeline.operators().forEach(operator -> lines.add(operator.describe()));
    lines.add(end.description());
    return lines;
  }
}
