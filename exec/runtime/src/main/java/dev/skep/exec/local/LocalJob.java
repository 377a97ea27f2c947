package dev.skep.exec.local;

import dev.skep.exec.job.Dataset;
import dev.skep.exec.job.Job;
import dev.skep.exec.job.JobResult;
import dev.skep.exec.job.JobResult.TaskResult;
import dev.skep.exec.job.JobSettings;
import dev.skep.exec.job.MapInput;
import dev.skep.exec.job.Reduce;
import dev.skep.exec.job.Source;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.task.Exchange;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.exec.type.DataType;
import dev.skep.exec.vector.BatchSink;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** One run of a job on threads. */
final class LocalJob {
  private static final long MIN_TASK_WEIGHT = 4 << 20;
  private static final long MAX_TASK_WEIGHT = 1 << 30;
  private static final int TASKS_PER_WORKER = 4;

  /** A task that writes files gets at least this much, so that small outputs stay one file. */
  private static final long MIN_WRITER_WEIGHT = 64 << 20;

  /** Small enough for a reduce task's hash table to stay in the processor's cache. */
  private static final long PARTITION_BYTES = 2 << 20;

  private static final int MIN_PARTITIONS = 16;
  private static final int MAX_PARTITIONS = 128;

  /** A sort and a window together hold a row this many times, outside the budget. */
  private static final int COPIES_OF_ROW = 12;

  private final Job job;
  private final Workers.Lane lane;
  private final TaskEnvironment environment;
  private final Settings settings;
  private final LocalRunner.Progress progress;
  private final List<LocalBlocks> outputs = Collections.synchronizedList(new ArrayList<>());
  private final BooleanSupplier cancelled;
  private final @Nullable BatchSink reader;
  private @Nullable OrderedBlocks streamed;
  private volatile boolean failed;

  private record Attempt(LocalBlocks blocks, TaskResult result) {}

  /** The partitions from {@code from} up to {@code to}. */
  private record Range(int from, int to) {}

  /**
   * @param reader takes the rows that the last phase stores, as they come; null to keep them
   */
  LocalJob(
      Job job,
      Workers.Lane lane,
      TaskEnvironment statement,
      LocalRunner.Progress progress,
      @Nullable BatchSink reader) {
    this.job = job;
    this.lane = lane;
    this.progress = progress;
    this.reader = reader;
    settings = statement.settings();
    cancelled = statement.cancelled();
    environment = statement.withCancelled(() -> failed);
  }

  JobResult run() {
    Reduce reduce = job.reduce();
    long limit = taskWeight(job.weight(), reduce == null && job.writesFiles());
    List<MapInput> tasks =
        job.maps().stream().flatMap(input -> input.divide(limit, settings).stream()).toList();
    int partitions = reduce == null ? 0 : partitions(reduce);
    List<Attempt> maps =
        phase(
            false,
            tasks.size(),
            mapWidth(),
            partitions,
            context -> tasks.get(context.taskIndex()).run(context),
            task -> {});
    if (reduce == null) {
      return new JobResult(dataset(maps), results(maps), List.of(), null);
    }
    List<Range> ranges = combine(reduce, maps, partitions);
    List<Attempt> reduces =
        phase(
            true,
            ranges.size(),
            reduceWidth(maps),
            0,
            context -> reduce(reduce, maps, ranges.get(context.taskIndex()), context),
            task -> free(reduce, maps, ranges.get(task)));
    maps.forEach(map -> map.blocks().close());
    return new JobResult(dataset(reduces), results(maps), results(reduces), null);
  }

  /** Frees all the blocks that the job made. */
  void release() {
    List.copyOf(outputs).forEach(LocalBlocks::close);
  }

  private long taskWeight(long total, boolean writes) {
    long chosen = settings.get(JobSettings.TASK_BYTES);
    if (chosen > 0) {
      return chosen;
    }
    // Whole rounds of tasks, so that no worker idles through the last.
    long rounds =
        Math.max(writes ? 1 : TASKS_PER_WORKER, total / (MAX_TASK_WEIGHT * lane.width()) + 1);
    return Math.max(
        writes ? MIN_WRITER_WEIGHT : MIN_TASK_WEIGHT, total / (rounds * lane.width()) + 1);
  }

  private int partitions(Reduce reduce) {
    long wanted =
        Math.max(
            MIN_PARTITIONS, Math.min(MAX_PARTITIONS, reduce.estimatedBytes() / PARTITION_BYTES));
    long allowed = Math.max(1, settings.get(JobSettings.MAX_REDUCE_TASKS));
    return reduce.tasks() > 0
        ? reduce.tasks()
        : (int) Math.min(allowed, Math.max(wanted, 2L * lane.width()));
  }

  /** Fewer tasks run at once where they read thousands of columns. */
  private int mapWidth() {
    return widthFor(
        job.maps().stream()
            .flatMap(input -> input.sources().stream())
            .mapToLong(Source::taskBytes)
            .max()
            .orElse(0));
  }

  /** Fewer tasks run at once where single rows are a good part of the budget. */
  private int reduceWidth(List<Attempt> maps) {
    long largest = maps.stream().mapToLong(map -> map.blocks().largestRow()).max().orElse(0);
    return widthFor(COPIES_OF_ROW * largest);
  }

  private int widthFor(long taskBytes) {
    long affordable = environment.memory().limit() / (taskBytes + 1);
    return (int) Math.max(1, Math.min(lane.width(), affordable));
  }

  /** Gives neighbouring partitions to one task until their measured size is worth a task. */
  private List<Range> combine(Reduce reduce, List<Attempt> maps, int partitions) {
    long[] bytes = new long[partitions];
    for (int partition = 0; partition < partitions; partition++) {
      for (int tag = 0; tag < reduce.inputs().size(); tag++) {
        for (Attempt map : maps) {
          for (LocalBlocks.Block block : map.blocks().shuffled(partition, tag)) {
            bytes[partition] += block.bytes();
          }
        }
      }
    }
    long share = reduce.ownBytes() / Math.max(1, Arrays.stream(bytes).filter(n -> n > 0).count());
    Arrays.setAll(bytes, partition -> bytes[partition] == 0 ? 0 : bytes[partition] + share);
    long target =
        job.writesFiles() || settings.isSet(JobSettings.TASK_BYTES)
            ? taskWeight(Arrays.stream(bytes).sum(), true)
            : PARTITION_BYTES / 2;
    List<Range> ranges = new ArrayList<>();
    int from = 0;
    long held = 0;
    for (int partition = 0; partition < partitions; partition++) {
      held += bytes[partition];
      if (partition == partitions - 1
          || reduce.tasks() > 0
          || reduce.replicated()
          || held + bytes[partition + 1] / 2 >= target) {
        ranges.add(new Range(from, partition + 1));
        from = partition + 1;
        held = 0;
      }
    }
    return ranges;
  }

  private static void reduce(Reduce reduce, List<Attempt> maps, Range range, TaskContext context) {
    List<BatchSink> sinks = reduce.reducer().open(context);
    for (int tag = 0; tag < sinks.size(); tag++) {
      BatchSink sink = sinks.get(tag);
      for (int partition = range.from(); partition < range.to(); partition++) {
        for (Attempt map : maps) {
          for (LocalBlocks.Block block : map.blocks().shuffled(partition, tag)) {
            context.checkCancelled();
            if (sink.wantsMore()) {
              sink.accept(block.batch().get());
            }
          }
        }
      }
      sink.finish();
    }
  }

  private static void free(Reduce reduce, List<Attempt> maps, Range range) {
    for (Attempt map : maps) {
      for (int partition = range.from(); partition < range.to(); partition++) {
        for (int tag = 0; tag < reduce.inputs().size(); tag++) {
          map.blocks().free(partition, tag);
        }
      }
    }
  }

  private List<Attempt> phase(
      boolean reducing,
      int tasks,
      int width,
      int partitions,
      Consumer<TaskContext> work,
      IntConsumer afterTask) {
    BatchSink sink = reducing || job.reduce() == null ? reader : null;
    OrderedBlocks stream = sink == null ? null : new OrderedBlocks(tasks, lane, environment);
    streamed = stream;
    AtomicInteger done = new AtomicInteger();
    progress.tasksDone(job.number(), reducing, 0, tasks);
    IntFunction<Attempt> runTask =
        task -> {
          String name = "j" + job.number() + (reducing ? "_r" : "_m") + task;
          if (settings.get(CoreSettings.FAIL_FIRST_ATTEMPTS)) {
            attempt(task, name + "_lost", partitions, null, work).blocks().close();
          }
          // Rows cannot be taken back, so only a task's last attempt may stream them.
          Attempt attempt = attempt(task, name, partitions, stream, work);
          if (stream != null) {
            stream.end(task);
          }
          afterTask.accept(task);
          progress.tasksDone(job.number(), reducing, done.incrementAndGet(), tasks);
          return attempt;
        };
    return new TaskGroup<>(lane, tasks, width, runTask, cancelled, () -> failed = true)
        .run(
            () -> {
              if (stream != null && sink != null) {
                stream.drainTo(sink);
              }
            });
  }

  private Attempt attempt(
      int task,
      String name,
      int partitions,
      @Nullable OrderedBlocks stream,
      Consumer<TaskContext> work) {
    long began = System.nanoTime();
    LocalBlocks blocks = new LocalBlocks(environment, partitions);
    outputs.add(blocks);
    Exchange exchange = stream == null ? blocks : stream.exchange(task);
    try (TaskContext context = new TaskContext(environment, task, name, exchange)) {
      work.accept(context);
      context.count(TaskContext.SPILLED_BYTES, blocks.spilledBytes());
      return new Attempt(
          blocks, new TaskResult(context.toReport(), (System.nanoTime() - began) / 1_000_000));
    }
  }

  private Dataset dataset(List<Attempt> attempts) {
    List<DataType> types = Objects.requireNonNullElse(job.storedTypes(), List.of());
    if (streamed != null) {
      return new Dataset(types, List.of(), streamed.rows(), streamed.bytes(), this::release);
    }
    List<Source> sources = new ArrayList<>();
    long rows = 0;
    for (Attempt attempt : attempts) {
      List<LocalBlocks.Block> blocks = attempt.blocks().stored();
      if (!blocks.isEmpty()) {
        sources.add(new LocalSource(attempt.blocks(), 0, blocks.size()));
        rows += blocks.stream().mapToLong(LocalBlocks.Block::rows).sum();
      }
    }
    long bytes = sources.stream().mapToLong(Source::weight).sum();
    return new Dataset(types, sources, rows, bytes, this::release);
  }

  private static List<TaskResult> results(List<Attempt> attempts) {
    return attempts.stream().map(Attempt::result).toList();
  }
}
