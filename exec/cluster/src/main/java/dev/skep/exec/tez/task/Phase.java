package dev.skep.exec.tez.task;

import dev.skep.exec.storage.Locations;
import dev.skep.exec.task.Exchange;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One job's part of an attempt: its context, and where its blocks go. */
final class Phase implements Exchange, AutoCloseable {
  static final String FAILED_ATTEMPTS = "lost attempts";

  private final int job;
  private final boolean reducing;
  private final TaskContext context;
  private final @Nullable ShuffleOutput shuffle;
  private final KeptRows stored;
  private final long began = System.nanoTime();
  private Consumer<Batch> store;
  private long rows;
  private long bytes;

  /** Which attempt at which task of a vertex this is, and where it keeps rows. */
  record Attempt(TaskEnvironment environment, VertexPlan plan, int number, int tasks) {}

  Phase(int job, boolean reducing, int task, Attempt attempt, @Nullable ShuffleOutput shuffle) {
    this.job = job;
    this.reducing = reducing;
    this.shuffle = shuffle;
    String name =
        "j"
            + job
            + (reducing ? "_r" : "_m")
            + task
            + "_"
            + attempt.plan().round()
            + "_"
            + attempt.number();
    context = new TaskContext(attempt.environment(), task, name, this);
    stored =
        new KeptRows(
            Locations.child(VertexPlan.rows(attempt.plan().folder(), job), name),
            context.settings(),
            attempt.tasks());
    store = stored::add;
    if (attempt.number() > 0) {
      context.count(FAILED_ATTEMPTS, attempt.number());
    }
  }

  TaskContext context() {
    return context;
  }

  /** Gives the rows to the next job instead of storing them. */
  void pipeInto(BatchSink next) {
    store =
        block -> {
          if (next.wantsMore()) {
            next.accept(block);
          }
        };
  }

  @Override
  public int partitions() {
    return shuffle == null ? 0 : shuffle.partitionBytes().length;
  }

  @Override
  public void shuffle(int partition, int tag, Batch block) {
    Objects.requireNonNull(shuffle).write(partition, tag, block);
  }

  @Override
  public void store(Batch block) {
    rows += block.size();
    bytes += block.sizeInBytes();
    store.accept(block);
  }

  PhaseOutcome outcome() {
    if (shuffle != null) {
      context.count(ShuffleOutput.SHUFFLED_BYTES, shuffle.encodedBytes());
    }
    long millis = (System.nanoTime() - began) / 1_000_000;
    return new PhaseOutcome(
        job,
        reducing,
        context.taskIndex(),
        context.toReport(),
        millis,
        stored.source(),
        rows,
        bytes);
  }

  @Override
  public void close() {
    try (context) {
      stored.close();
    }
  }
}
