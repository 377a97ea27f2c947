package dev.skep.exec.tez.master;

import java.io.IOException;
import java.io.ObjectStreamConstants;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.tez.dag.api.InputDescriptor;
import org.apache.tez.dag.api.VertexManagerPlugin;
import org.apache.tez.dag.api.VertexManagerPluginContext;
import org.apache.tez.runtime.api.Event;
import org.apache.tez.runtime.api.events.VertexManagerEvent;
import org.jspecify.annotations.Nullable;

/** Decides when a vertex's tasks start. One of a graph's also collects the results of all. */
public abstract sealed class Coordinator extends VertexManagerPlugin
    permits MapCoordinator, ReduceCoordinator {
  private @Nullable ResultFile results;

  Coordinator(VertexManagerPluginContext context) {
    super(context);
  }

  final void collect(ResultFile.@Nullable Plan plan) {
    results = plan == null ? null : new ResultFile(plan);
  }

  @Override
  public final synchronized void onVertexManagerEventReceived(VertexManagerEvent event)
      throws IOException {
    // Tez's outputs send their own statistics the same way.
    if (event.getUserPayload().getShort() != ObjectStreamConstants.STREAM_MAGIC) {
      return;
    }
    TaskMessage message = Payloads.read(event.getUserPayload(), TaskMessage.class);
    if (message instanceof TaskMessage.Finished finished) {
      Objects.requireNonNull(results).add(finished);
    } else {
      measured((TaskMessage.Sent) message);
    }
  }

  abstract void measured(TaskMessage.Sent sent) throws IOException;

  @Override
  public final void onRootVertexInitialized(
      String input, InputDescriptor descriptor, List<Event> events) {}

  final void startTasks(int count) {
    getContext()
        .scheduleTasks(
            IntStream.range(0, count)
                .mapToObj(task -> VertexManagerPluginContext.ScheduleTaskRequest.create(task, null))
                .toList());
  }
}
