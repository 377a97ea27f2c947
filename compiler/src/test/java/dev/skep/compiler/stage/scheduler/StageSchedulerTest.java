package dev.skep.compiler.stage.scheduler;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import dev.skep.compiler.codegen.KernelCache;
import dev.skep.compiler.codegen.PipelineCompiler;
import dev.skep.compiler.optimizer.SampleWarehouse;
import dev.skep.compiler.stage.JobSummary;
import dev.skep.compiler.stage.StageSettings;
import dev.skep.compiler.stage.planner.Capacity;
import dev.skep.compiler.stage.planner.StagePlanner;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.job.Dataset;
import dev.skep.exec.job.Job;
import dev.skep.exec.job.JobResult;
import dev.skep.exec.job.Runner;
import dev.skep.exec.local.LocalRunner;
import dev.skep.exec.local.Workers;
import dev.skep.exec.memory.MemoryBudget;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.task.Step;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.semantic.plan.QueryPlan;
import dev.skep.semantic.plan.Target;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.After;
import org.junit.ClassRule;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.Timeout;

/** Real jobs on the local runner, watched as they start and end and as their rows are freed. */
public class StageSchedulerTest {
  @ClassRule public static final SampleWarehouse WAREHOUSE = new SampleWarehouse();

  /** Jobs that wait for each other would otherwise hang a scheduler that is at fault. */
  @Rule public final Timeout timeout = Timeout.seconds(120);

  private static final String TWO_BRANCHES =
      "SELECT sum(n) FROM (SELECT count(*) n FROM t GROUP BY b UNION ALL SELECT max(a) FROM u GROUP BY s) x";

  /** The estimator takes each equality to drop most rows, though none drops any. */
  private static final String UNDERESTIMATED =
      "SELECT count(*) FROM sales a JOIN (SELECT id FROM items WHERE id + 1 = id + 1 AND kind + 1 = kind + 1) b ON a.item = b.id";

  private final Workers workers = new Workers(2);
  private final KernelCache kernels = new KernelCache();
  private final List<String> events = Collections.synchronizedList(new ArrayList<>());
  private final List<Object> values = new ArrayList<>();
  private Settings settings = Settings.EMPTY.with(StageSettings.SINGLE_TASK_BYTES.key(), "0");
  private MemoryBudget memory = new MemoryBudget(1 << 30);
  private IntConsumer onStart = job -> {};
  private BooleanSupplier jobsCancelled = () -> false;
  private volatile boolean statementCancelled;
  private long heldAtClose = -1;

  @After
  public void stopWorkers() {
    workers.close();
  }

  @Test
  public void independentStagesRunAtOnce() {
    CountDownLatch bothStarted = new CountDownLatch(2);
    onStart =
        job -> {
          bothStarted.countDown();
          waitUntil(() -> bothStarted.getCount() == 0);
        };
    List<JobSummary> jobs = run(TWO_BRANCHES);
    assertEquals(Set.of("start 1", "start 2"), Set.copyOf(events.subList(0, 2)));
    assertEquals(List.of(1, 2), jobs.get(2).dependencies());
    assertEquals(List.of(100L + 97 + 98 + 99), values);
  }

  @Test
  public void jobsAreListedInThePlansOrderWhicheverEndsFirst() {
    onStart = job -> waitUntil(() -> job != 1 || events.contains("end 2"));
    assertEquals(List.of(1, 2, 3), run(TWO_BRANCHES).stream().map(JobSummary::number).toList());
  }

  @Test
  public void aSettingMakesThemTakeTurns() {
    settings = settings.with(StageSettings.PARALLEL_JOBS.key(), "1");
    run(TWO_BRANCHES);
    assertEquals(List.of("start 1", "end 1", "start 2", "end 2"), events.subList(0, 4));
  }

  @Test
  public void aStageThatIsLargeForTheBudgetWaitsForItsTurn() {
    memory = new MemoryBudget(4 << 20);
    run(
        "SELECT count(*) FROM t GROUP BY b UNION ALL SELECT count(DISTINCT amount + day + item) FROM sales");
    assertEquals(List.of("start 1", "end 1", "start 2"), events.subList(0, 3));
  }

  @Test
  public void stagesThatOnlyWriteRunAtOnceHoweverLarge() {
    memory = new MemoryBudget(4 << 20);
    // Job 1 reads the table for both.
    onStart = job -> waitUntil(() -> job == 1 || events.containsAll(List.of("start 2", "start 3")));
    QueryPlan plan =
        plan("FROM sales INSERT INTO days SELECT item, day INSERT INTO shops SELECT shop, amount");
    executor().run(plan, target -> context -> discarded(), discarded(), false);
    assertEquals(Set.of("start 2", "start 3"), Set.copyOf(events.subList(2, 4)));
  }

  @Test
  public void explainRunsNothingAndCompilesNothing() {
    assertEquals(3, executor().explain(plan(TWO_BRANCHES)).size());
    assertEquals(List.of(), events);
    assertEquals(0, kernels.size());
  }

  @Test
  public void theCodeOfAPlannedJobIsGeneratedOnRequest() {
    JobSummary probing = executor().explain(plan(UNDERESTIMATED)).get(1);
    assertTrue(
        probing.pipelines().stream()
            .flatMap(pipeline -> pipeline.sources().get().stream())
            .anyMatch(source -> source.contains("JoinTable")));
    assertEquals(List.of(), events);
  }

  @Test
  public void aPlanWhoseAssumptionsHoldRunsAsExplained() {
    List<String> explained = operators(executor().explain(plan(UNDERESTIMATED)));
    List<JobSummary> jobs = run(UNDERESTIMATED);
    assertEquals(explained, operators(jobs));
    assertFalse(jobs.get(0).run().changedPlan());
  }

  @Test
  public void aMeasuredSizeChangesTheRestOfThePlan() {
    settings = settings.with(StageSettings.BROADCAST_BYTES.key(), "5000");
    assertTrue(
        operators(executor().explain(plan(UNDERESTIMATED))).toString().contains("BroadcastJoin"));
    List<JobSummary> jobs = run(UNDERESTIMATED);
    assertTrue(jobs.get(0).run().changedPlan());
    assertTrue(operators(jobs).toString().contains("ShuffleJoin"));
    assertEquals(1, Collections.frequency(events, "start 1"));
    assertEquals(List.of(120_000L), values);
  }

  @Test
  public void theOtherSideOfAnEmptyJoinNeverRuns() {
    String query =
        "SELECT count(*) FROM (SELECT item, day, sum(amount) n FROM sales GROUP BY item, day) a JOIN (SELECT id FROM shops WHERE length(city) = 99) b ON a.n = b.id";
    assertTrue(operators(executor().explain(plan(query))).toString().contains("sales"));
    assertFalse(operators(run(query)).toString().contains("sales"));
    assertEquals(List.of("start 1", "end 1", "free 1", "start 2"), events.subList(0, 4));
    assertEquals(List.of(0L), values);
  }

  @Test
  public void sharedRowsAreFreedWithTheirLastReader() {
    settings = settings.with(StageSettings.PARALLEL_JOBS.key(), "1");
    List<JobSummary> jobs =
        run(
            "WITH x AS (SELECT item, day, sum(amount) n FROM sales GROUP BY item, day) SELECT max(n) FROM x GROUP BY item UNION ALL SELECT min(n) FROM x GROUP BY day");
    assertEquals(
        List.of(List.of(), List.of(1), List.of(1), List.of(2, 3)),
        jobs.stream().map(JobSummary::dependencies).toList());
    assertEquals(List.of("end 3", "free 1", "start 4"), events.subList(5, 8));
  }

  @Test
  public void noTableOrFilterOutlivesItsReaders() {
    onStart = job -> events.add("job " + job + " finds " + memory.reserved());
    settings = settings.with(StageSettings.PARALLEL_JOBS.key(), "1");
    List<JobSummary> jobs =
        run(
            "SELECT sum(amount) FROM sales JOIN items ON item = id GROUP BY kind HAVING sum(amount) < 0 UNION ALL SELECT count(*) FROM t GROUP BY b");
    assertFalse(events.toString(), events.contains("job 2 finds 0"));
    int secondBranch = jobs.size() - 1;
    assertTrue(events.toString(), events.contains("job " + secondBranch + " finds 0"));
    assertEquals(0, heldAtClose);
  }

  @Test
  public void aFailureCancelsTheJobsBesideItAndIsWhatTheUserSees() {
    onStart = job -> waitUntil(job == 1 ? jobsCancelled : () -> events.contains("start 1"));
    SkepException failure =
        assertThrows(
            SkepException.class,
            () ->
                run(
                    "SELECT count(*) FROM t GROUP BY b UNION ALL SELECT count(*) FROM u WHERE assert_true(a < 50) IS NULL GROUP BY s"));
    assertTrue(failure.getMessage(), failure.getMessage().contains("ASSERT_TRUE"));
    assertEquals(Set.of("start 1", "start 2", "fail 1", "fail 2"), Set.copyOf(events));
    assertEquals(0, memory.reserved());
  }

  @Test
  public void noJobStartsAfterTheStatementIsCancelled() {
    settings = settings.with(StageSettings.PARALLEL_JOBS.key(), "1");
    onStart = job -> statementCancelled = true;
    assertThrows(SkepException.class, () -> run(TWO_BRANCHES));
    assertFalse(events.contains("start 2"));
  }

  @Test
  public void aWidePlanIsWalkedTwiceThoughEveryBranchChangesIt() {
    String query =
        IntStream.range(0, 60)
            .mapToObj(
                i ->
                    "SELECT amount FROM sales JOIN shops ON shop = id WHERE length(city) = "
                        + (100 + i))
            .collect(Collectors.joining(" UNION ALL "));
    settings = settings.with(StageSettings.PARALLEL_JOBS.key(), "1");
    StagePlanner planner =
        new StagePlanner(
            plan(query), WAREHOUSE.files(), settings, new Capacity(false, false, memory.limit()));
    AtomicInteger walks = new AtomicInteger();
    try (Runner runner = new WatchedRunner(environment())) {
      StageScheduler scheduler =
          new StageScheduler(
              measured -> {
                walks.incrementAndGet();
                return planner.plan(measured);
              },
              runner,
              environment(),
              () -> {});
      scheduler.run(
          new PipelineCompiler(kernels, settings, new Warnings(false), source -> {}),
          StageSchedulerTest::noWriter,
          results(),
          false);
      assertEquals(
          60,
          scheduler.finished().stream().filter(each -> each.report().run().changedPlan()).count());
    }
    assertEquals(2, walks.get());
  }

  private static QueryPlan plan(String sql) {
    return WAREHOUSE.plan(sql).plan();
  }

  private List<JobSummary> run(String sql) {
    return executor().run(plan(sql), StageSchedulerTest::noWriter, results(), false).jobs().get();
  }

  private QueryExecutor executor() {
    return new QueryExecutor(
        WatchedRunner::new, environment(), kernels, WAREHOUSE.files(), new Warnings(false));
  }

  private TaskEnvironment environment() {
    return new TaskEnvironment(
        settings, memory, () -> WAREHOUSE.getRoot().toPath(), () -> statementCancelled);
  }

  private static Step noWriter(Target target) {
    throw new AssertionError(target);
  }

  /** Keeps the first column. */
  private BatchSink results() {
    return sink(
        batch ->
            IntStream.range(0, batch.size()).forEach(row -> values.add(batch.column(0).get(row))));
  }

  private static BatchSink discarded() {
    return sink(batch -> {});
  }

  private static BatchSink sink(Consumer<Batch> action) {
    return new BatchSink() {
      @Override
      public void accept(Batch batch) {
        action.accept(batch);
      }

      @Override
      public void finish() {}
    };
  }

  private static List<String> operators(List<JobSummary> jobs) {
    return jobs.stream()
        .flatMap(job -> job.pipelines().stream())
        .flatMap(pipeline -> pipeline.operators().stream())
        .map(operator -> operator.text().replaceAll("#\\d+", ""))
        .toList();
  }

  private static void waitUntil(BooleanSupplier condition) {
    while (!condition.getAsBoolean() && !Thread.currentThread().isInterrupted()) {
      LockSupport.parkNanos(1_000_000);
    }
  }

  private final class WatchedRunner implements Runner {
    private final LocalRunner local;

    WatchedRunner(TaskEnvironment environment) {
      local = new LocalRunner(workers, environment, (job, reducing, done, total) -> {});
      jobsCancelled = environment.cancelled();
    }

    @Override
    public JobResult run(Job job) {
      return watch(job.number(), () -> local.run(job));
    }

    @Override
    public JobResult stream(Job job, BatchSink rows) {
      return watch(job.number(), () -> local.stream(job, rows));
    }

    @Override
    public boolean distributed() {
      return false;
    }

    @Override
    public void close() {
      heldAtClose = memory.reserved();
      local.close();
    }

    private JobResult watch(int number, Supplier<JobResult> job) {
      events.add("start " + number);
      onStart.accept(number);
      JobResult result;
      try {
        result = job.get();
      } catch (SkepException e) {
        events.add("fail " + number);
        throw e;
      }
      events.add("end " + number);
      Dataset rows = result.stored();
      Runnable release =
          () -> {
            events.add("free " + number);
            rows.release().run();
          };
      return new JobResult(
          new Dataset(rows.types(), rows.sources(), rows.rows(), rows.bytes(), release),
          result.maps(),
          result.reduces(),
          null);
    }
  }
}
