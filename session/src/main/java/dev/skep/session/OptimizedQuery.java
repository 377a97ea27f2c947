package dev.skep.session;

import dev.skep.compiler.codegen.KernelCache;
import dev.skep.compiler.explain.PlanText;
import dev.skep.compiler.optimizer.Optimizer;
import dev.skep.compiler.stage.JobSummary;
import dev.skep.compiler.stage.scheduler.QueryExecutor;
import dev.skep.compiler.statistics.Estimator;
import dev.skep.compiler.statistics.TableFiles;
import dev.skep.exec.job.Runner;
import dev.skep.exec.task.Step;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.exec.yarn.RoutingRunner;
import dev.skep.semantic.plan.Limit;
import dev.skep.semantic.plan.QueryPlan;
import dev.skep.semantic.plan.Scan;
import dev.skep.semantic.plan.Sink;
import dev.skep.semantic.plan.Target;
import dev.skep.tables.warehouse.TableLayouts;
import dev.skep.tables.warehouse.Transaction;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A query's optimized plan, and the ways to run or describe it. */
final class OptimizedQuery {
  private final Engine engine;
  private final KernelCache kernels;
  private final TaskEnvironment environment;
  private final StatementState state;
  private final TableFiles files;
  private final QueryPlan bound;
  private final QueryPlan plan;

  OptimizedQuery(
      Engine engine,
      KernelCache kernels,
      QueryPlan bound,
      TableLayouts layouts,
      TaskEnvironment environment,
      StatementState state) {
    this.engine = engine;
    this.kernels = kernels;
    this.environment = environment;
    this.state = state;
    this.bound = bound;
    this.files = new TableFiles(layouts, environment.settings(), engine.summaries());
    this.plan =
        new Optimizer(files, environment.settings(), state.warnings)
            .optimize(limited(bound, state.output.maxRows()));
  }

  private static QueryPlan limited(QueryPlan plan, long maxRows) {
    return new QueryPlan(
        plan.shared(),
        plan.sinks().stream()
            .map(
                sink ->
                    maxRows > 0 && sink.target() instanceof Target.Result
                        ? sink.withInput(new Limit(0, maxRows, sink.input()))
                        : sink)
            .toList());
  }

  /** As the user wrote it, before the optimizer. */
  QueryPlan bound() {
    return bound;
  }

  List<Scan> scans() {
    return plan.scans();
  }

  /** Tells the transaction which files hold the rows that the plan may change. */
  void beginChanges(Transaction transaction) {
    for (Target target : plan.storedTargets()) {
      if (target instanceof Target.Changes changes) {
        transaction.beginChanges(changes, files.scanned(changes, plan));
      }
    }
  }

  /** Runs a query that returns no rows. */
  List<Serializable> write(Function<Target, Step> writers) {
    return run(writers, Discard.ROWS);
  }

  /** Runs the jobs and returns the tasks' notes for the commit. */
  List<Serializable> run(Function<Target, Step> writers, BatchSink rows) {
    state.jobs = executor().run(plan, writers, rows, false);
    return state.jobs.notes();
  }

  /** Runs the jobs with each operator measured, and drops the rows. */
  List<JobSummary> profile() {
    state.jobs = executor().run(plan, target -> Discard.ROWS, Discard.ROWS, true);
    return state.jobs.jobs().get();
  }

  List<JobSummary> plannedJobs() {
    return executor().explain(plan);
  }

  List<String> describe() {
    return PlanText.lines(plan, new Estimator(files, plan.shared()));
  }

  /** The columns of the rows that the query returns, if it returns any. */
  Optional<ResultHeader> header() {
    for (Sink sink : plan.sinks()) {
      if (sink.target() instanceof Target.Result result) {
        List<DataType> types = PrintedTypes.of(sink, environment.settings());
        List<Field> columns =
            IntStream.range(0, result.columnNames().size())
                .mapToObj(i -> new Field(result.columnNames().get(i), types.get(i)))
                .toList();
        return Optional.of(new ResultHeader(columns, state.settings, false));
      }
    }
    return Optional.empty();
  }

  private QueryExecutor executor() {
    return new QueryExecutor(this::openRunner, environment, kernels, files, state.warnings);
  }

  /** The scope closes it too, in case the statement is abandoned. */
  private Runner openRunner(TaskEnvironment tasks) {
    return state.scope.hold(
        RoutingRunner.open(engine.workers(), engine.clusterSessions(), tasks, state.output));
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
