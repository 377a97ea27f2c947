package dev.skep.session;

import dev.skep.compiler.codegen.KernelCache;
import dev.skep.compiler.explain.PlanText;
import dev.skep.compiler.optimizer.Optimizer;
import dev.skep.compiler.stage.JobSummary;
import dev.skep.compiler.stage.QueryExecutor;
import dev.skep.compiler.statistics.Estimator;
import dev.skep.compiler.statistics.TableFiles;
import dev.skep.exec.job.Runner;
import dev.skep.exec.memory.MemoryBudget;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.task.Step;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.exec.yarn.RoutingRunner;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.plan.QueryPlan;
import dev.skep.semantic.plan.Scan;
import dev.skep.semantic.plan.SharedPlan;
import dev.skep.semantic.plan.Sink;
import dev.skep.semantic.plan.Target;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A query's optimized plan, and the runner and scratch space that its jobs need. */
final class OptimizedQuery {
  private final Engine engine;
  private final KernelCache kernels;
  private final Settings settings;
  private final StatementState state;
  private final TableFiles files;
  private final QueryPlan plan;

  OptimizedQuery(
      Engine engine,
      KernelCache kernels,
      QueryPlan bound,
      Catalog catalog,
      Settings settings,
      StatementState state) {
    this.engine = engine;
    this.kernels = kernels;
    this.settings = settings;
    this.state = state;
    this.files = new TableFiles(catalog, settings);
    this.plan = new Optimizer(files, settings, state.warnings).optimize(bound);
  }

  List<Scan> scans() {
    List<Scan> scans = new ArrayList<>();
    Stream.concat(
            plan.shared().stream().map(SharedPlan::plan), plan.sinks().stream().map(Sink::input))
        .forEach(
            root ->
                root.forEach(
                    operator -> {
                      if (operator instanceof Scan scan) {
                        scans.add(scan);
                      }
                    }));
    return scans;
  }

  /** Runs the jobs and returns the tasks' notes for the commit. */
  List<Serializable> run(Function<Target, Step> writers) {
    state.jobs = withExecutor(executor -> executor.run(plan, writers, results(), false));
    return state.jobs.notes();
  }

  /** Runs the jobs with each operator measured, and drops the rows. */
  List<JobSummary> profile() {
    state.jobs =
        withExecutor(executor -> executor.run(plan, target -> Discard.ROWS, Discard.ROWS, true));
    return state.jobs.jobs().get();
  }

  List<JobSummary> plannedJobs() {
    return withExecutor(executor -> executor.explain(plan));
  }

  List<String> describe() {
    return PlanText.lines(plan, new Estimator(files, plan.shared()));
  }

  private BatchSink results() {
    for (Sink sink : plan.sinks()) {
      if (sink.target() instanceof Target.Result result) {
        List<DataType> types = PrintedTypes.of(sink, settings);
        List<Field> columns =
            IntStream.range(0, result.columnNames().size())
                .mapToObj(i -> new Field(result.columnNames().get(i), types.get(i)))
                .toList();
        return state.rows(new ResultHeader(columns, state.settings, false));
      }
    }
    return Discard.ROWS;
  }

  private <T> T withExecutor(Function<QueryExecutor, T> work) {
    try (SpillDirectory spill = new SpillDirectory(settings);
        MemoryBudget memory = engine.memory().share()) {
      TaskEnvironment environment = new TaskEnvironment(settings, memory, spill, state.cancelled);
      try (Runner runner = RoutingRunner.open(engine.workers(), environment, state.output)) {
        return work.apply(new QueryExecutor(runner, environment, kernels, files, state.warnings));
      }
    }
  }

  private enum Discard implements Step, BatchSink {
    ROWS;

    @Override
    public BatchSink open(TaskContext context) {
      return this;
    }

    @Override
    public void accept(Batch batch) {}

    @Override
    public void finish() {}
  }
}
