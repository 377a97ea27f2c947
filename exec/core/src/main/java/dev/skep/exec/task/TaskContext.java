package dev.skep.exec.task;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.memory.MemoryBudget;
import dev.skep.exec.memory.MemoryBudget.Reservation;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Settings;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One attempt at one task. Used by a single thread; closing it frees all that the attempt held. */
public final class TaskContext implements AutoCloseable {
  public static final String BYTES_READ = "bytes read";
  public static final String SPILLED_BYTES = "spilled bytes";

  private static final long STANDALONE_BYTES = 16 << 20;

  private final TaskEnvironment environment;
  private final int taskIndex;
  private final String attemptName;
  private final @Nullable Exchange exchange;
  private final Warnings warnings;
  private final Map<String, Long> counters = new TreeMap<>();
  private final List<Serializable> notes = new ArrayList<>();
  private final Map<Class<?>, Object> sharedState = new HashMap<>();
  private ResourceScope resources;

  /**
   * @param taskIndex the task's number in its phase, the same for each of its attempts
   * @param attemptName unique in the statement and usable in a file name
   * @param exchange null outside a job
   */
  public TaskContext(
      TaskEnvironment environment, int taskIndex, String attemptName, @Nullable Exchange exchange) {
    this(
        environment,
        taskIndex,
        attemptName,
        exchange,
        new Warnings(environment.settings().get(CoreSettings.STRICT)));
  }

  private TaskContext(
      TaskEnvironment environment,
      int taskIndex,
      String attemptName,
      @Nullable Exchange exchange,
      Warnings warnings) {
    this.exchange = exchange;
    this.environment = environment;
    this.taskIndex = taskIndex;
    this.attemptName = attemptName;
    this.resources = new ResourceScope(attemptName);
    this.warnings = warnings;
  }

  public TaskContext(TaskEnvironment environment, int taskIndex, String attemptName) {
    this(environment, taskIndex, attemptName, null);
  }

  /** A context outside any job, for reading footers and samples. It has little memory. */
  public static TaskContext standalone(Settings settings) {
    Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
    return new TaskContext(
        new TaskEnvironment(
            settings, new MemoryBudget(STANDALONE_BYTES), () -> temporary, () -> false),
        0,
        "driver");
  }

  /** For a part of this attempt's work. The caller closes it, and passes on what it reports. */
  public TaskContext part(Settings settings, Warnings ownWarnings) {
    TaskEnvironment own =
        new TaskEnvironment(
            settings, environment.memory(), environment.spillDirectory(), environment.cancelled());
    return new TaskContext(own, taskIndex, attemptName, exchange, ownWarnings);
  }

  public TaskEnvironment environment() {
    return environment;
  }

  public Settings settings() {
    return environment.settings();
  }

  public int taskIndex() {
    return taskIndex;
  }

  public String attemptName() {
    return attemptName;
  }

  public Exchange exchange() {
    return Objects.requireNonNull(exchange, "not in a job");
  }

  /** Whether passing a row on to another task costs no more than a copy. */
  public boolean exchangesInMemory() {
    return exchange != null && exchange.staysInMemory();
  }

  public Warnings warnings() {
    return warnings;
  }

  /** Where parts of the task keep what they share, by its class. */
  public Map<Class<?>, Object> sharedState() {
    return sharedState;
  }

  /** An empty reservation, given back when the attempt ends if not before. */
  public Reservation reserveMemory() {
    return closeAtEnd(environment.memory().reservation());
  }

  /** See {@link MemoryBudget#batchBytes}. */
  public long batchBytes() {
    return environment.memory().batchBytes();
  }

  /** See {@link MemoryBudget#grantedBytes}. */
  public long grantedBytes() {
    return environment.memory().grantedBytes();
  }

  /** A new empty local file, deleted when the attempt ends if not before. */
  public Path createSpillFile() {
    Path file = environment.createSpillFile();
    AutoCloseable unused = closeAtEnd(() -> Files.deleteIfExists(file));
    return file;
  }

  /** Closes a resource when the attempt ends, well or badly. It may be closed earlier too. */
  public <T extends AutoCloseable> T closeAtEnd(T resource) {
    resources.add(resource);
    return resource;
  }

  /**
   * Opens something that ends long before the attempt does. What it leaves to be closed at the end
   * goes to {@code scope} instead, which lets go of it, and of its buffers, when closed.
   */
  public <T> T openIn(ResourceScope scope, Supplier<T> opener) {
    ResourceScope outer = resources;
    resources = closeAtEnd(scope);
    try {
      return opener.get();
    } finally {
      resources = outer;
    }
  }

  public void count(String counter, long amount) {
    counters.merge(counter, amount, Long::sum);
  }

  public long counted(String counter) {
    return counters.getOrDefault(counter, 0L);
  }

  /** Passes a note to the driver, which gets the notes of exactly one attempt per task. */
  public void report(Serializable note) {
    notes.add(note);
  }

  /** Called about once a batch by whatever drives a loop. It also shows that the task is alive. */
  public void checkCancelled() {
    if (environment.cancelled().getAsBoolean()) {
      throw ErrorCode.CANCELLED.raise();
    }
  }

  public TaskReport toReport() {
    return new TaskReport(warnings.list(), Map.copyOf(counters), List.copyOf(notes));
  }

  @Override
  public void close() {
    resources.close();
  }
}
