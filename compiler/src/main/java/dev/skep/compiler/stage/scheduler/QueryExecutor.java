package dev.skep.compiler.stage.scheduler;

import dev.skep.compiler.codegen.KernelCache;
import dev.skep.compiler.codegen.PipelineCompiler;
import dev.skep.compiler.stage.JobSummary;
import dev.skep.compiler.stage.QueryOutcome;
import dev.skep.compiler.stage.Stage;
import dev.skep.compiler.stage.StageId;
import dev.skep.compiler.stage.VertexOutput.SampleKeys;
import dev.skep.compiler.stage.VertexOutput.TargetWrite;
import dev.skep.compiler.stage.planner.Capacity;
import dev.skep.compiler.stage.planner.StagePlanner;
import dev.skep.compiler.statistics.TableFiles;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.job.Runner;
import dev.skep.exec.task.Step;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.exec.vector.BatchSink;
import dev.skep.semantic.plan.QueryPlan;
import dev.skep.semantic.plan.Target;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs an optimized plan, or tells what jobs it would take. A statement is cancelled through its
 * environment.
 *
 * @param runners opens a runner, whose tasks must use the environment that it is given
 */
public record QueryExecutor(
    Function<TaskEnvironment, Runner> runners,
    TaskEnvironment environment,
    KernelCache kernels,
    TableFiles files,
    Warnings warnings) {

  /**
   * Runs the plan. The rows of a {@link Target.Result} go to {@code results} on the calling thread,
   * which then finishes it.
   *
   * @param profile measures each operator on its own, which costs the fusion of operators
   */
  public QueryOutcome run(
      QueryPlan plan, Function<Target, Step> writers, BatchSink results, boolean profile) {
    AtomicBoolean failed = new AtomicBoolean();
    try (Runner runner = runners.apply(environment.withCancelled(failed::get))) {
      StagePlanner planner = planner(plan, runner);
      StageScheduler scheduler =
          new StageScheduler(planner::plan, runner, environment, () -> failed.set(true));
      try {
        scheduler.run(compiler(source -> {}), writers, results, profile);
      } finally {
        counted(scheduler.finished()).forEach(each -> each.warnings().forEach(warnings::merge));
      }
      return outcome(
          scheduler.finished(), profile ? new MeterReadings(planner.estimator(), files) : null);
    }
  }

  /** The jobs, if every estimate proves right. Nothing runs. */
  public List<JobSummary> explain(QueryPlan plan) {
    try (Runner runner = runners.apply(environment)) {
      List<Stage> stages = planner(plan, runner).plan(Map.of()).stages();
      Map<StageId, Integer> numbers = new HashMap<>();
      stages.forEach(stage -> numbers.put(stage.id(), numbers.size() + 1));
      JobSummaries summaries = new JobSummaries(this::compiler, numbers, null);
      return stages.stream().map(stage -> summaries.of(stage, null)).toList();
    }
  }

  private StagePlanner planner(QueryPlan plan, Runner runner) {
    Capacity capacity =
        new Capacity(runner.distributed(), runner.runsGraphs(), environment.memory().limit());
    return new StagePlanner(plan, files, environment.settings(), capacity);
  }

  private PipelineCompiler compiler(Consumer<String> sources) {
    return new PipelineCompiler(kernels, environment.settings(), warnings, sources);
  }

  private QueryOutcome outcome(
      List<StageScheduler.FinishedStage> stages, @Nullable MeterReadings readings) {
    Map<StageId, Integer> numbers = new HashMap<>();
    List<Serializable> notes = new ArrayList<>();
    for (StageScheduler.FinishedStage each : stages) {
      numbers.put(each.stage().id(), each.number());
      if (each.stage().output() instanceof TargetWrite) {
        notes.addAll(each.report().notes());
      }
    }
    Map<String, Long> counters = new TreeMap<>();
    for (StageReport report : counted(stages)) {
      report.run().counters().forEach((name, value) -> counters.merge(name, value, Long::sum));
    }
    JobSummaries summaries = new JobSummaries(this::compiler, numbers, readings);
    return new QueryOutcome(
        List.copyOf(notes),
        counters,
        () -> stages.stream().map(each -> summaries.of(each.stage(), each.report())).toList());
  }

  /** The rows that a stage only samples are read again, and must not count twice. */
  private static List<StageReport> counted(List<StageScheduler.FinishedStage> stages) {
    return stages.stream()
        .filter(each -> !(each.stage().output() instanceof SampleKeys))
        .map(StageScheduler.FinishedStage::report)
        .toList();
  }
}
