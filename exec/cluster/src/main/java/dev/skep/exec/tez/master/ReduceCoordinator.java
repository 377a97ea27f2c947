package dev.skep.exec.tez.master;

import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.tez.dag.api.EdgeProperty;
import org.apache.tez.dag.api.VertexManagerPluginContext;
import org.apache.tez.runtime.api.TaskAttemptIdentifier;
import org.apache.tez.runtime.api.TaskIdentifier;
import org.jspecify.annotations.Nullable;

/**
 * Starts a reduce vertex when all its input is there, with tasks chosen from the measured
 * partitions. Tasks that started sooner would only hold containers that the maps need.
 */
public final class ReduceCoordinator extends Coordinator {
  /**
   * @param divisible the source vertices whose rows several tasks may share
   */
  public record Plan(ReduceSizing sizing, Set<String> divisible, ResultFile.@Nullable Plan results)
      implements Serializable {}

  /** The tasks of one source vertex. A task that is run again counts once. */
  private record SourceTasks(BitSet measured, BitSet completed) {}

  private final Plan plan;
  private final Map<String, SourceTasks> sources = new HashMap<>();
  private final long[] whole;
  private final long[] divisible;
  private boolean started;
  private boolean scheduled;

  public ReduceCoordinator(VertexManagerPluginContext context) throws IOException {
    super(context);
    plan = Payloads.read(context.getUserPayload().getPayload(), Plan.class);
    whole = new long[plan.sizing().partitions()];
    divisible = new long[whole.length];
  }

  @Override
  public synchronized void initialize() {
    collect(plan.results());
    for (String source : getContext().getInputVertexEdgeProperties().keySet()) {
      sources.put(source, new SourceTasks(new BitSet(), new BitSet()));
    }
    getContext().vertexReconfigurationPlanned();
  }

  @Override
  public synchronized void onVertexStarted(List<TaskAttemptIdentifier> completions)
      throws IOException {
    started = true;
    completions.forEach(this::complete);
    startIfReady();
  }

  @Override
  public synchronized void onSourceTaskCompleted(TaskAttemptIdentifier attempt) throws IOException {
    complete(attempt);
    startIfReady();
  }

  @Override
  void measured(TaskMessage.Sent sent) throws IOException {
    BitSet measured = tasksOf(sent.vertex()).measured();
    if (!measured.get(sent.task())) {
      measured.set(sent.task());
      long[] sums = plan.divisible().contains(sent.vertex()) ? divisible : whole;
      Arrays.setAll(sums, partition -> sums[partition] + sent.bytes()[partition]);
      startIfReady();
    }
  }

  private void complete(TaskAttemptIdentifier attempt) {
    TaskIdentifier task = attempt.getTaskIdentifier();
    tasksOf(task.getVertexIdentifier().getName()).completed().set(task.getIdentifier());
  }

  private SourceTasks tasksOf(String vertex) {
    return Objects.requireNonNull(sources.get(vertex));
  }

  /** A source's number of tasks is final once any of them has run. */
  private boolean isDone(String source) {
    int tasks = getContext().getVertexNumTasks(source);
    return tasksOf(source).measured().cardinality() == tasks
        && tasksOf(source).completed().cardinality() == tasks;
  }

  private void startIfReady() throws IOException {
    if (!started || scheduled || !sources.keySet().stream().allMatch(this::isDone)) {
      return;
    }
    scheduled = true;
    int mostSlices =
        plan.divisible().stream().mapToInt(getContext()::getVertexNumTasks).max().orElse(1);
    List<ReduceShare> shares = plan.sizing().shares(whole, divisible, mostSlices);
    if (!shares.equals(ReduceShare.each(whole.length))) {
      Map<String, EdgeProperty> edges = new HashMap<>();
      for (var edge : getContext().getInputVertexEdgeProperties().entrySet()) {
        EdgeProperty old = edge.getValue();
        ShuffleEdge.Plan routes =
            new ShuffleEdge.Plan(whole.length, shares, plan.divisible().contains(edge.getKey()));
        edges.put(edge.getKey(), routes.between(old.getEdgeSource(), old.getEdgeDestination()));
      }
      getContext().reconfigureVertex(shares.size(), null, edges);
    }
    getContext().doneReconfiguringVertex();
    startTasks(shares.size());
  }
}
