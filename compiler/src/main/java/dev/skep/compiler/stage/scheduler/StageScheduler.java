package dev.skep.compiler.stage.scheduler;

import dev.skep.compiler.codegen.PipelineCompiler;
import dev.skep.compiler.stage.Size;
import dev.skep.compiler.stage.Stage;
import dev.skep.compiler.stage.StageGraph;
import dev.skep.compiler.stage.StageId;
import dev.skep.compiler.stage.StageSettings;
import dev.skep.compiler.stage.StageStatistics;
import dev.skep.compiler.stage.VertexOutput.ResultWrite;
import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.job.Dataset;
import dev.skep.exec.job.Job;
import dev.skep.exec.job.JobResult;
import dev.skep.exec.job.PendingRows;
import dev.skep.exec.job.Runner;
import dev.skep.exec.job.Source;
import dev.skep.exec.kernel.SampleStep;
import dev.skep.exec.task.Step;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.exec.vector.BatchSink;
import dev.skep.semantic.plan.Target;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Runs one statement's stages, those that are ready at once, and has the rest planned again when a
 * measurement refutes an assumption. Only the runner is called from other threads, so planning and
 * code generation need no locks.
 */
final class StageScheduler {
  /** Stages that run ahead of their turn may hold this part of the memory budget. */
  private static final int ALLOWANCE_DIVISOR = 8;

  /** A larger stage has tasks enough to fill the cores, so starting it early only costs memory. */
  private static final long MAX_ALLOWANCE = 32 << 20;

  private final Function<Map<StageId, StageStatistics>, StageGraph> planner;
  private final Runner runner;
  private final TaskEnvironment environment;
  private final Runnable cancelJobs;
  private final StageQueue queue;
  private final IntermediateData data = new IntermediateData();
  private final JobThreads<Ended> threads = new JobThreads<>();
  private final Map<StageId, StageReport> reports = new HashMap<>();

  /** A stage as the last graph has it, with its job's number. */
  record FinishedStage(Stage stage, int number, StageReport report) {}

  private record Ended(Stage stage, JobResult result, long millis) {}

  /**
   * @param planner gives the graph, from the outputs of the stages that have run
   * @param cancelJobs makes the runner's jobs end soon
   */
  StageScheduler(
      Function<Map<StageId, StageStatistics>, StageGraph> planner,
      Runner runner,
      TaskEnvironment environment,
      Runnable cancelJobs) {
    this.planner = planner;
    this.runner = runner;
    this.environment = environment;
    this.cancelJobs = cancelJobs;
    queue =
        new StageQueue(
            runner.runsGraphs(),
            runner.distributed()
                ? Long.MAX_VALUE
                : Math.min(MAX_ALLOWANCE, environment.memory().limit() / ALLOWANCE_DIVISOR));
  }

  /** Returns when no job runs. After a failure the others are cancelled, and it is thrown. */
  void run(
      PipelineCompiler pipelines,
      Function<Target, Step> writers,
      BatchSink results,
      boolean metered) {
    JobCompiler compiler =
        new JobCompiler(
            pipelines,
            environment.settings(),
            writers,
            data,
            queue::statistics,
            this::rows,
            metered);
    try (data) {
      try {
        plan();
        while (!queue.isDone()) {
          step(compiler, results);
        }
      } catch (RuntimeException | Error e) {
        cancelJobs.run();
        throw e;
      } finally {
        threads.shutDown();
      }
    }
  }

  /** The stages that have finished, in the graph's order, which no race between them changes. */
  List<FinishedStage> finished() {
    return queue.stages().stream()
        .filter(stage -> reports.containsKey(stage.id()))
        .map(
            stage ->
                new FinishedStage(
                    stage,
                    queue.number(stage.id()),
                    Objects.requireNonNull(reports.get(stage.id()))))
        .toList();
  }

  private void step(JobCompiler compiler, BatchSink results) {
    if (environment.cancelled().getAsBoolean()) {
      throw ErrorCode.CANCELLED.raise();
    }
    Optional<Ended> ended = threads.poll();
    long most = Math.max(1, environment.settings().get(StageSettings.PARALLEL_JOBS));
    boolean hasRoom = threads.running() < most;
    if (ended.isPresent()) {
      finish(ended.get());
    } else if (runner.runsGraphs() && !queue.isOutdated()) {
      runGraph(compiler, results, most);
    } else if (hasRoom && queue.hasNext() && !runner.runsGraphs()) {
      start(queue.next(), compiler, results);
    } else if (hasRoom && queue.isOutdated()) {
      // Only now, so that one walk over a wide plan takes in many measurements.
      plan();
    } else {
      finish(threads.take());
    }
  }

  private void plan() {
    queue.follow(planner.apply(queue.measured()));
    List<Stage> unfinished =
        queue.stages().stream().filter(each -> !reports.containsKey(each.id())).toList();
    data.expect(unfinished);
    if (runner.runsGraphs()) {
      runner.expect(unfinished.stream().mapToLong(StageScheduler::knownWeight).max().orElse(0));
    }
  }

  private static long knownWeight(Stage stage) {
    return Size.sum(stage.maps().stream().map(map -> map.input().weight()).toList()).known();
  }

  private List<Source> rows(StageId stage) {
    return reports.containsKey(stage)
        ? data.dataset(stage).sources()
        : List.of(new PendingRows(queue.number(stage), queue.statistics(stage).bytes()));
  }

  /** Runs the stages that are ready, each after those that are piped into it, as one graph. */
  private void runGraph(JobCompiler compiler, BatchSink results, long most) {
    List<Stage> stages = new ArrayList<>();
    for (int taken = 0; taken < most && queue.hasNext(); taken++) {
      stages.addAll(queue.nextWithPiped());
    }
    if (stages.size() == 1) {
      start(stages.get(0), compiler, results);
      return;
    }
    List<Job> jobs =
        stages.stream().map(stage -> compiler.compile(stage, queue.number(stage.id()))).toList();
    long began = System.nanoTime();
    List<JobResult> ended = runner.runTogether(jobs);
    long millis = (System.nanoTime() - began) / 1_000_000;
    for (int i = 0; i < stages.size(); i++) {
      if (stages.get(i).output() instanceof ResultWrite) {
        ended.get(i).stored().drainTo(results, environment);
        results.finish();
      }
      finish(new Ended(stages.get(i), ended.get(i), millis));
    }
  }

  private void start(Stage stage, JobCompiler compiler, BatchSink results) {
    Job job = compiler.compile(stage, queue.number(stage.id()));
    if (stage.output() instanceof ResultWrite) {
      finish(timed(stage, () -> runner.stream(job, results)));
      results.finish();
    } else if (runner.runsGraphs()
        || (threads.running() == 0 && !queue.hasNext() && !queue.isOutdated())) {
      // Nothing else can happen before it ends, so it needs no thread.
      finish(timed(stage, () -> runner.run(job)));
    } else {
      threads.start(() -> timed(stage, () -> runner.run(job)));
    }
  }

  private static Ended timed(Stage stage, Supplier<JobResult> job) {
    long began = System.nanoTime();
    JobResult result = job.get();
    return new Ended(stage, result, (System.nanoTime() - began) / 1_000_000);
  }

  private void finish(Ended ended) {
    Stage stage = ended.stage();
    Dataset rows = ended.result().stored();
    List<SampleStep.Sample> samples =
        ended.result().reports().stream()
            .flatMap(report -> report.notes().stream())
            .filter(SampleStep.Sample.class::isInstance)
            .map(SampleStep.Sample.class::cast)
            .toList();
    boolean confirmed =
        queue.finish(stage.id(), new StageStatistics(rows.rows(), rows.bytes(), samples));
    reports.put(stage.id(), StageReport.of(ended.result(), ended.millis(), !confirmed));
    data.finish(stage, rows);
  }
}
