package dev.skep.compiler.stage;

import dev.skep.compiler.codegen.KernelCache;
import dev.skep.compiler.statistics.Estimator;
import dev.skep.compiler.statistics.TableFiles;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.job.MapInput;
import dev.skep.exec.job.Runner;
import dev.skep.exec.shuffle.BucketPartitioner;
import dev.skep.exec.shuffle.StoreStep;
import dev.skep.exec.task.Step;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.exec.vector.BatchSink;
import dev.skep.exec.write.BucketLayout;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.plan.QueryPlan;
import dev.skep.semantic.plan.Sink;
import dev.skep.semantic.plan.SortKey;
import dev.skep.semantic.plan.Target;
import dev.skep.tables.layout.RowArrangement;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Runs an optimized plan, or tells what jobs it would take. The caller owns the runner and closes
 * it afterwards; a statement is cancelled through the environment that the runner shares.
 */
public record QueryExecutor(
    Runner runner,
    TaskEnvironment environment,
    KernelCache kernels,
    TableFiles files,
    Warnings warnings) {
  /** From this many dynamic partitions on, a cluster's tasks would leave many small files each. */
  private static final int PARTITIONS_WORTH_A_SHUFFLE = 8;

  /**
   * Runs the plan, and finishes {@code results} after giving it the rows of a {@link
   * Target.Result}.
   *
   * @param profile measures each operator on its own, which costs the fusion of operators
   */
  public QueryOutcome run(
      QueryPlan plan, Function<Target, Step> writers, BatchSink results, boolean profile) {
    return execute(
        plan,
        profile ? Jobs.Mode.PROFILE : Jobs.Mode.RUN,
        target -> Optional.of(writers.apply(target)),
        stored -> {
          try (TaskContext context = new TaskContext(environment, 0, "result")) {
            new MapInput(stored.dataset().sources(), unused -> results, false).run(context);
          }
        });
  }

  /** The jobs, if every estimate proves right. Nothing runs. */
  public List<JobSummary> explain(QueryPlan plan) {
    return execute(plan, Jobs.Mode.PLAN, target -> Optional.empty(), stored -> {}).jobs().get();
  }

  private QueryOutcome execute(
      QueryPlan plan,
      Jobs.Mode mode,
      Function<Target, Optional<Step>> writers,
      Consumer<Stored> results) {
    Estimator estimator = new Estimator(files, plan.shared());
    try (Jobs jobs = new Jobs(runner, environment, kernels, warnings, mode)) {
      Exchanges exchanges = new Exchanges(jobs, estimator, environment.settings());
      StagePlanner planner = new StagePlanner(jobs, exchanges, new ScanPlanner(files, estimator));
      plan.shared().forEach(planner::store);
      jobs.inParallel(
          plan.sinks().stream()
              .<Supplier<Sink>>map(
                  sink ->
                      () -> {
                        if (sink.target() instanceof Target.Result) {
                          results.accept(
                              exchanges.store(
                                  planner.plan(sink.input(), Demand.RESULT),
                                  sink.columns(),
                                  List.of(),
                                  sink.input()));
                        } else {
                          write(
                              sink,
                              planner.plan(sink.input(), Demand.NONE),
                              writers.apply(sink.target()),
                              exchanges);
                        }
                        return sink;
                      })
              .toList());
      return jobs.outcome();
    }
  }

  private void write(Sink sink, Fragment rows, Optional<Step> writer, Exchanges exchanges) {
    Target.Stored target = (Target.Stored) sink.target();
    String description = "Write " + target.name() + " " + sink.columns();
    Step step = writer.orElse(new StoreStep(List.of()));
    RowArrangement needed = files.arrangement(target);
    Fragment arranged =
        needed.buckets() != null
            ? byBucket(sink, rows, needed.buckets(), exchanges)
            : byPartition(sink, rows, needed.partitionColumns(), exchanges);
    exchanges.jobs().write(arranged, new JobDraft.End(sink.columns(), step, description));
  }

  private static Fragment byBucket(
      Sink sink, Fragment input, BucketLayout buckets, Exchanges exchanges) {
    List<Column> columns = sink.columns();
    Fragment rows = exchanges.singleIfSmall(input, sink.input());
    if (!rows.distribution().isSingle()) {
      Fragment.Feed feed =
          new Fragment.Feed(
              exchanges.maps(rows, columns, sink.input()),
              columns,
              new BucketPartitioner(buckets),
              "by bucket");
      rows =
          exchanges.shuffle(List.of(feed), exchanges.bytes(sink.input()), Distribution.ARBITRARY);
    }
    return OrderPlanner.sorted(
        rows,
        buckets.order().stream()
            .map(key -> new SortKey(columns.get(key.column()), key.ascending(), key.ascending()))
            .toList());
  }

  private static Fragment byPartition(
      Sink sink, Fragment rows, int partitionColumns, Exchanges exchanges) {
    if (partitionColumns == 0
        || !exchanges.jobs().distributed()
        || !(rows instanceof Fragment.Maps)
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
