package dev.skep.exec.tez.master;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.tez.dag.api.EdgeManagerPluginContext;
import org.apache.tez.dag.api.EdgeManagerPluginDescriptor;
import org.apache.tez.dag.api.EdgeManagerPluginOnDemand;
import org.apache.tez.dag.api.EdgeProperty;
import org.apache.tez.dag.api.InputDescriptor;
import org.apache.tez.dag.api.OutputDescriptor;
import org.jspecify.annotations.Nullable;

/**
 * Tells Tez which outputs of a source vertex each reduce task reads. A task's inputs are numbered
 * by source task, and within that by partition.
 */
public final class ShuffleEdge extends EdgeManagerPluginOnDemand {
  /**
   * @param sliced whether the shares' slices apply to this source
   */
  public record Plan(int partitions, List<ReduceShare> shares, boolean sliced)
      implements Serializable {
    public EdgeProperty between(OutputDescriptor output, InputDescriptor input) throws IOException {
      return EdgeProperty.create(
          EdgeManagerPluginDescriptor.create(ShuffleEdge.class.getName())
              .setUserPayload(Payloads.of(this)),
          EdgeProperty.DataSourceType.PERSISTED,
          EdgeProperty.SchedulingType.SEQUENTIAL,
          output,
          input);
    }
  }

  private final Plan plan;

  public ShuffleEdge(EdgeManagerPluginContext context) throws IOException {
    super(context);
    plan = Payloads.read(context.getUserPayload().getPayload(), Plan.class);
  }

  @Override
  public void initialize() {}

  @Override
  public void prepareForRouting() {}

  @Override
  public int getNumSourceTaskPhysicalOutputs(int source) {
    return plan.partitions();
  }

  @Override
  public int getNumDestinationConsumerTasks(int source) {
    return (int)
        IntStream.range(0, plan.shares().size()).filter(task -> reads(share(task), source)).count();
  }

  @Override
  public int getNumDestinationTaskPhysicalInputs(int task) {
    ReduceShare share = share(task);
    int sources = getContext().getSourceVertexNumTasks();
    return (sources - share.slice() + share.slices() - 1) / share.slices() * share.width();
  }

  @Override
  public int routeInputErrorEventToSource(int task, int input) {
    ReduceShare share = share(task);
    return input / share.width() * share.slices() + share.slice();
  }

  @Override
  public @Nullable EventRouteMetadata routeDataMovementEventToDestination(
      int source, int partition, int task) {
    ReduceShare share = share(task);
    return reads(share, source) && partition >= share.from() && partition < share.to()
        ? EventRouteMetadata.create(
            1, new int[] {firstInput(share, source) + partition - share.from()})
        : null;
  }

  @Override
  public @Nullable CompositeEventRouteMetadata routeCompositeDataMovementEventToDestination(
      int source, int task) {
    ReduceShare share = share(task);
    return reads(share, source)
        ? CompositeEventRouteMetadata.create(share.width(), firstInput(share, source), share.from())
        : null;
  }

  @Override
  public @Nullable EventRouteMetadata routeInputSourceTaskFailedEventToDestination(
      int source, int task) {
    ReduceShare share = share(task);
    int first = firstInput(share, source);
    return reads(share, source)
        ? EventRouteMetadata.create(
            share.width(), IntStream.range(first, first + share.width()).toArray())
        : null;
  }

  private ReduceShare share(int task) {
    ReduceShare share = plan.shares().get(task);
    return plan.sliced() ? share : share.unsliced();
  }

  private static boolean reads(ReduceShare share, int source) {
    return source % share.slices() == share.slice();
  }

  private static int firstInput(ReduceShare share, int source) {
    return source / share.slices() * share.width();
  }
}
