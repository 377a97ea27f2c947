package dev.skep.compiler.stage;

import dev.skep.compiler.codegen.KernelCache;
import dev.skep.compiler.stage.Fragment.Branch;
import dev.skep.compiler.stage.Fragment.Maps;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.job.Broadcast;
import dev.skep.exec.job.Dataset;
import dev.skep.exec.job.Job;
import dev.skep.exec.job.JobResult;
import dev.skep.exec.job.JobResult.TaskResult;
import dev.skep.exec.job.MapInput;
import dev.skep.exec.job.Runner;
import dev.skep.exec.job.Source;
import dev.skep.exec.kernel.ColumnsStep;
import dev.skep.exec.kernel.MeterStep;
import dev.skep.exec.kernel.SampleStep;
import dev.skep.exec.kernel.Shared;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.shuffle.StoreStep;
import dev.skep.exec.task.Step;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.exec.type.DataType;
import dev.skep.semantic.expression.Column;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a statement's fragments into jobs and runs them, or for EXPLAIN only notes them.
 *
 * <p>Planning is not thread-safe. Whoever plans holds one lock, and lets go of it only to wait.
 */
final class Jobs implements AutoCloseable {
  private static final int MAX_PARALLEL_JOBS = 8;
  private static final int SAMPLED_SOURCES = 8;
  private static final long SAMPLED_WEIGHT = 16 << 20;

  /** What is done with a job. */
  enum Mode {
    PLAN,
    RUN,
    /** Runs it with every operator measured on its own. */
    PROFILE
  }

  private final Runner runner;
  private final Settings settings;
  private final Warnings warnings;
  private final KernelCache kernels;
  private final long memoryLimit;
  private final Mode mode;
  private final ReentrantLock planning = new ReentrantLock();
  private final IdentityHashMap<Broadcast, JobDraft> broadcasts = new IdentityHashMap<>();
  private final Map<Integer, Supplier<JobSummary>> summaries = new TreeMap<>();
  private final List<Serializable> notes = new ArrayList<>();
  private final Map<String, Long> counters = new TreeMap<>();
  private final List<Shared<?>> shared = new ArrayList<>();
  private int started;

  Jobs(
      Runner runner,
      TaskEnvironment environment,
      KernelCache kernels,
      Warnings warnings,
      Mode mode) {
    this.runner = runner;
    this.settings = environment.settings();
    this.memoryLimit = environment.memory().limit();
    this.kernels = kernels;
    this.warnings = warnings;
    this.mode = mode;
    planning.lock();
  }

  long memoryLimit() {
    return memoryLimit;
  }

  boolean distributed() {
    return runner.distributed();
  }

  /** Runs a fragment into a dataset. The estimates stand in for its size if it is only planned. */
  Stored store(
      Fragment fragment,
      List<Column> columns,
      List<Column> sampled,
      long estimatedRows,
      long estimatedBytes) {
    List<DataType> types = Column.types(columns);
    Step step =
        sampled.isEmpty()
            ? new StoreStep(types)
            : new SampleStep(Exchanges.places(sampled, columns), new StoreStep(types));
    int number = ++started;
    Optional<JobResult> result =
        run(number, fragment, new JobDraft.End(columns, step, "Store " + columns), types, true);
    Dataset dataset =
        result
            .map(JobResult::stored)
            .orElseGet(
                () ->
                    new Dataset(
                        types, List.of(), Math.max(1, estimatedRows), estimatedBytes, () -> {}));
    return new Stored(number, columns, dataset, samples(result), false);
  }

  /** Runs a fragment into a target's files. */
  void write(Fragment fragment, JobDraft.End end) {
    run(++started, fragment, end, null, true)
        .ifPresent(result -> result.reports().forEach(report -> notes.addAll(report.notes())));
  }

  /** Samples some columns from a few pieces of the input, which can still be read afterwards. */
  List<SampleStep.Sample> sample(Maps maps, List<Column> columns) {
    List<Branch> branches = new ArrayList<>();
    for (Branch branch : maps.branches()) {
      List<MapInput> pieces =
          new MapInput(branch.sources(), new StoreStep(List.of()), true)
              .divide(SAMPLED_WEIGHT, settings);
      int stride = pieces.size() / SAMPLED_SOURCES + 1;
      List<Source> chosen =
          IntStream.iterate(0, i -> i < pieces.size(), i -> i + stride)
              .boxed()
              .flatMap(i -> pieces.get(i).sources().stream())
              .toList();
      branches.add(new Branch(branch.title(), chosen, branch.stored(), branch.pipeline()));
    }
    Step step =
        new SampleStep(
            Exchanges.places(columns, columns),
            new ColumnsStep(List.of(), new StoreStep(List.of())));
    return samples(
        run(
            ++started,
            new Maps(branches, Distribution.ARBITRARY),
            new JobDraft.End(columns, step, "Sample " + columns),
            List.of(),
            false));
  }

  /** Map pipelines as rows that a later job's tasks read whole. */
  Broadcast broadcast(Maps maps, List<Column> columns) {
    List<DataType> types = Column.types(columns);
    JobDraft draft = new JobDraft(kernels, settings, warnings, false, broadcasts);
    Broadcast broadcast =
        new Broadcast(
            types,
            draft.maps(
                "Broadcast",
                maps,
                new JobDraft.End(columns, new StoreStep(types), "Hold " + columns)));
    broadcasts.put(broadcast, draft);
    return broadcast;
  }

  <T extends Shared<?>> T releaseAtEnd(T resource) {
    shared.add(resource);
    return resource;
  }

  /**
   * Plans independent inputs. On a cluster their jobs overlap; here each already fills the cores.
   */
  <T> List<T> inParallel(List<Supplier<T>> plans) {
    if (mode == Mode.PLAN || !distributed() || plans.size() == 1) {
      return plans.stream().map(Supplier::get).toList();
    }
    ExecutorService threads =
        Executors.newFixedThreadPool(Math.min(plans.size(), MAX_PARALLEL_JOBS));
    List<CompletableFuture<T>> futures =
        plans.stream()
            .map(plan -> CompletableFuture.supplyAsync(() -> locked(plan), threads))
            .toList();
    threads.shutdown();
    try {
      unlocked(CompletableFuture.allOf(futures.toArray(CompletableFuture<?>[]::new))::join);
      return futures.stream().map(CompletableFuture::join).toList();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  QueryOutcome outcome() {
    return new QueryOutcome(
        List.copyOf(notes),
        counters,
        () -> summaries.values().stream().map(Supplier::get).toList());
  }

  @Override
  public void close() {
    shared.forEach(Shared::release);
    planning.unlock();
  }

  /** With {@code last}, nothing else will read the fragment's inputs. */
  private Optional<JobResult> run(
      int number,
      Fragment fragment,
      JobDraft.End end,
      @Nullable List<DataType> storedTypes,
      boolean last) {
    JobDraft draft = new JobDraft(kernels, settings, warnings, mode == Mode.PROFILE, broadcasts);
    Job job = draft.job(number, fragment, end, storedTypes);
    if (mode == Mode.PLAN) {
      summaries.put(number, () -> draft.summary(number, null, Map.of()));
      return Optional.empty();
    }
    long began = System.nanoTime();
    JobResult result = unlocked(() -> runner.run(job));
    long millis = (System.nanoTime() - began) / 1_000_000;
    Map<String, Long> all = new TreeMap<>();
    result
        .reports()
        .forEach(
            report ->
                report.counters().forEach((name, value) -> all.merge(name, value, Long::sum)));
    Map<String, Long> plain = new TreeMap<>(all);
    plain.keySet().removeIf(name -> name.startsWith(MeterStep.PREFIX));
    JobSummary.Run run =
        new JobSummary.Run(
            millis, millis(result.maps()), millis(result.reduces()), plain, result.applicationId());
    summaries.put(number, () -> draft.summary(number, run, all));
    if (last) {
      plain.forEach((name, value) -> counters.merge(name, value, Long::sum));
      result.reports().forEach(report -> report.warnings().forEach(warnings::merge));
      draft.releaseInputs();
    }
    return Optional.of(result);
  }

  private static List<Long> millis(List<TaskResult> tasks) {
    return tasks.stream().map(TaskResult::millis).toList();
  }

  private static List<SampleStep.Sample> samples(Optional<JobResult> result) {
    return result.stream()
        .flatMap(each -> each.reports().stream())
        .flatMap(report -> report.notes().stream())
        .filter(SampleStep.Sample.class::isInstance)
        .map(SampleStep.Sample.class::cast)
        .toList();
  }

  private <T> T locked(Supplier<T> work) {
    planning.lock();
    try {
      return work.get();
    } finally {
      planning.unlock();
    }
  }

  @SuppressWarnings("LockNotBeforeTry") // The reverse of the usual pattern, on purpose.
  private <T> T unlocked(Supplier<T> wait) {
    planning.unlock();
    try {
      return wait.get();
    } finally {
      planning.lock();
    }
  }
}
