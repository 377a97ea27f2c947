package dev.skep.exec.tez.master;

import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.tez.dag.api.VertexManagerPluginContext;
import org.apache.tez.runtime.api.TaskAttemptIdentifier;
import org.apache.tez.runtime.api.events.CustomProcessorEvent;
import org.jspecify.annotations.Nullable;

/** Gives each map task its own sources, so that no task is sent those of all. */
public final class MapCoordinator extends Coordinator {
  /**
   * @param sources of each task, serialized
   * @param results null unless this vertex collects them
   */
  public record Plan(List<byte[]> sources, ResultFile.@Nullable Plan results)
      implements Serializable {}

  private List<byte[]> sources = List.of();

  public MapCoordinator(VertexManagerPluginContext context) {
    super(context);
  }

  @Override
  public synchronized void initialize() throws IOException {
    Plan plan = Payloads.read(getContext().getUserPayload().getPayload(), Plan.class);
    sources = plan.sources();
    collect(plan.results());
  }

  @Override
  public synchronized void onVertexStarted(List<TaskAttemptIdentifier> completions) {
    for (int task = 0; task < sources.size(); task++) {
      CustomProcessorEvent event = CustomProcessorEvent.create(ByteBuffer.wrap(sources.get(task)));
      getContext().sendEventToProcessor(List.of(event), task);
    }
    startTasks(sources.size());
  }

  @Override
  void measured(TaskMessage.Sent sent) {
    throw new IllegalStateException("a map vertex has no shuffle to read");
  }
}
