package dev.skep.exec.tez.task;

import dev.skep.exec.cluster.ClusterSettings;
import dev.skep.exec.cluster.Serialized;
import dev.skep.exec.cluster.TaskFailures;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.job.MapInput;
import dev.skep.exec.job.Source;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.exec.tez.master.Payloads;
import dev.skep.exec.tez.master.TaskMessage;
import dev.skep.exec.vector.BatchSink;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.apache.tez.runtime.api.AbstractLogicalIOProcessor;
import org.apache.tez.runtime.api.Event;
import org.apache.tez.runtime.api.LogicalInput;
import org.apache.tez.runtime.api.LogicalOutput;
import org.apache.tez.runtime.api.ProcessorContext;
import org.apache.tez.runtime.api.TaskFailureType;
import org.apache.tez.runtime.api.events.CustomProcessorEvent;
import org.apache.tez.runtime.api.events.VertexManagerEvent;
import org.apache.tez.runtime.library.api.KeyValueReader;
import org.apache.tez.runtime.library.api.KeyValueWriter;
import org.jspecify.annotations.Nullable;

/** One attempt at a task of any vertex. */
public final class TaskProcessor extends AbstractLogicalIOProcessor {
  private final CompletableFuture<byte[]> sources = new CompletableFuture<>();
  private final VertexPlan plan;
  private volatile boolean aborted;

  public TaskProcessor(ProcessorContext context) throws IOException {
    super(context);
    plan = Payloads.read(context.getUserPayload().getPayload(), VertexPlan.class);
  }

  @Override
  public void initialize() {}

  @Override
  public void handleEvents(List<Event> events) {
    for (Event event : events) {
      sources.complete(Payloads.bytes(((CustomProcessorEvent) event).getPayload()));
    }
  }

  @Override
  public void run(Map<String, LogicalInput> inputs, Map<String, LogicalOutput> outputs)
      throws Exception {
    for (LogicalInput input : inputs.values()) {
      input.start();
    }
    for (LogicalOutput output : outputs.values()) {
      output.start();
    }
    WarmContainer container = WarmContainer.enter(getContext(), plan);
    try {
      getContext().sendEvents(container.call(() -> attempt(container, inputs.values(), outputs)));
    } catch (IOException | RuntimeException | Error e) {
      if (!aborted) {
        fail(container, e);
      }
      throw e;
    }
  }

  @Override
  public void abort() {
    aborted = true;
  }

  @Override
  public void close() {}

  /** Returns what the application master is to hear. */
  private List<Event> attempt(
      WarmContainer container, Collection<LogicalInput> inputs, Map<String, LogicalOutput> outputs)
      throws Exception {
    ProcessorContext tez = getContext();
    VertexWork work = container.read(plan.work(), VertexWork.class, plan);
    String reducer = outputs.keySet().stream().findAny().orElse(null);
    ShuffleOutput shuffle =
        reducer == null
            ? null
            : new ShuffleOutput(
                (KeyValueWriter) Objects.requireNonNull(outputs.get(reducer)).getWriter(),
                mapTask(work),
                work.partitions());
    byte[] outcome = Serialized.write(runPhases(container, work, inputs, shuffle));
    TaskFailures.loseIfAsked(tez.getTaskAttemptNumber(), container.settings());
    String vertex = tez.getTaskVertexName();
    List<Event> events = new ArrayList<>();
    if (reducer != null && shuffle != null) {
      events.add(
          event(
              reducer, new TaskMessage.Sent(vertex, tez.getTaskIndex(), shuffle.partitionBytes())));
    }
    events.add(
        event(
            plan.collector(),
            new TaskMessage.Finished(
                vertex, tez.getTaskIndex(), tez.getVertexParallelism(), outcome)));
    return events;
  }

  private PhaseOutcome[] runPhases(
      WarmContainer container,
      VertexWork work,
      Collection<LogicalInput> inputs,
      @Nullable ShuffleOutput shuffle)
      throws Exception {
    ProcessorContext tez = getContext();
    Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
    TaskEnvironment environment =
        new TaskEnvironment(
            container.settings(), container.memory(), () -> temporary, this::showLife);
    Phase.Attempt attempt =
        new Phase.Attempt(
            environment, plan, tez.getTaskAttemptNumber(), tez.getVertexParallelism());
    VertexWork.Reducing reducing = work.reducing();
    VertexWork.Mapping mapping = work.mapping();
    if (reducing == null) {
      int job = Objects.requireNonNull(mapping).job();
      try (Phase map = new Phase(job, false, mapTask(work), attempt, shuffle)) {
        List<Source> own = List.of(container.read(sources.get(), Source[].class, plan));
        new MapInput(own, mapping.step(), false).run(map.context());
        return new PhaseOutcome[] {map.outcome()};
      }
    }
    try (Phase reduce = new Phase(reducing.job(), true, tez.getTaskIndex(), attempt, null)) {
      ShuffleInput fetched = fetch(inputs, reduce.context());
      if (mapping == null) {
        fetched.feed(reducing.reduce());
        return new PhaseOutcome[] {reduce.outcome()};
      }
      try (Phase map = new Phase(mapping.job(), false, mapTask(work), attempt, shuffle)) {
        BatchSink next = mapping.step().open(map.context());
        reduce.pipeInto(next);
        fetched.feed(reducing.reduce());
        next.finish();
        return new PhaseOutcome[] {reduce.outcome(), map.outcome()};
      }
    }
  }

  private static ShuffleInput fetch(Collection<LogicalInput> inputs, TaskContext context)
      throws Exception {
    ShuffleInput fetched = new ShuffleInput(context);
    for (LogicalInput input : inputs) {
      fetched.fetch((KeyValueReader) input.getReader());
    }
    return fetched;
  }

  private int mapTask(VertexWork work) {
    return Objects.requireNonNull(work.mapping()).firstTask() + getContext().getTaskIndex();
  }

  private boolean showLife() {
    getContext().notifyProgress();
    return aborted;
  }

  /** Tez passes on only text, so the client gets the error itself through a file. */
  private void fail(WarmContainer container, Throwable cause) {
    ProcessorContext tez = getContext();
    String attempt =
        "%s, task %d, attempt %d"
            .formatted(tez.getTaskVertexName(), tez.getTaskIndex(), tez.getTaskAttemptNumber());
    SkepException failure =
        TaskFailures.explain(cause, attempt, ClusterSettings.CONTAINER_MEGABYTES.key());
    String name = UUID.randomUUID().toString();
    String path = Locations.child(VertexPlan.failures(plan.folder()), name);
    try (OutputStream out =
        container.call(() -> Volume.of(path, container.settings()).create(path))) {
      out.write(Serialized.write(failure));
    } catch (IOException | SkepException unpublished) {
      cause.addSuppressed(unpublished);
    }
    TaskFailureType type =
        TaskFailures.isCertain(failure) ? TaskFailureType.FATAL : TaskFailureType.NON_FATAL;
    tez.reportFailure(type, cause, "failure " + name);
  }

  private static Event event(String vertex, TaskMessage message) throws IOException {
    return VertexManagerEvent.create(vertex, ByteBuffer.wrap(Serialized.write(message)));
  }
}
