package dev.skep.exec.tez;

import dev.skep.exec.cluster.ClusterSettings;
import dev.skep.exec.cluster.JobFiles;
import dev.skep.exec.cluster.Locality;
import dev.skep.exec.cluster.Scratch;
import dev.skep.exec.cluster.Serialized;
import dev.skep.exec.cluster.ShippedSettings;
import dev.skep.exec.cluster.TaskSecrets;
import dev.skep.exec.cluster.TaskSizes;
import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.job.Job;
import dev.skep.exec.job.MapInput;
import dev.skep.exec.job.Source;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.exec.tez.master.MapCoordinator;
import dev.skep.exec.tez.master.Payloads;
import dev.skep.exec.tez.master.ReduceCoordinator;
import dev.skep.exec.tez.master.ReduceShare;
import dev.skep.exec.tez.master.ResultFile;
import dev.skep.exec.tez.master.ShuffleEdge;
import dev.skep.exec.tez.task.BlockPartitioner;
import dev.skep.exec.tez.task.TaskProcessor;
import dev.skep.exec.tez.task.VertexPlan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.yarn.api.records.LocalResource;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.tez.dag.api.DAG;
import org.apache.tez.dag.api.Edge;
import org.apache.tez.dag.api.EdgeProperty;
import org.apache.tez.dag.api.ProcessorDescriptor;
import org.apache.tez.dag.api.TaskLocationHint;
import org.apache.tez.dag.api.TezConfiguration;
import org.apache.tez.dag.api.Vertex;
import org.apache.tez.dag.api.VertexLocationHint;
import org.apache.tez.dag.api.VertexManagerPluginDescriptor;
import org.apache.tez.runtime.library.conf.UnorderedPartitionedKVEdgeConfig;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns a statement's graphs into what Tez takes. */
final class DagWriter {
  private static final Logger LOG = LoggerFactory.getLogger(DagWriter.class);

  private final String statement = UUID.randomUUID().toString();
  private final Settings settings;
  private final BooleanSupplier cancelled;
  private final Configuration configuration;
  private final Scratch scratch;
  private final TaskSecrets secrets;
  private final SharedParts parts;

  /** The files and names of one run of a graph. */
  record Round(int number, String folder) {
    String results() {
      return Locations.child(folder, "results");
    }
  }

  /** What the session's containers have to say of a graph's. */
  record Containers(
      TezConfiguration session,
      SortedMap<String, LocalResource> files,
      Credentials tokens,
      int nodes) {}

  /** The {@code configuration} has the statement's secrets. */
  DagWriter(TaskEnvironment environment, Configuration configuration, Scratch scratch) {
    this.settings = environment.settings();
    this.cancelled = environment.cancelled();
    this.configuration = configuration;
    this.scratch = scratch;
    secrets = new TaskSecrets(configuration);
    parts = new SharedParts(scratch);
  }

  DAG write(List<Job> jobs, Round round, Containers containers) throws IOException {
    List<Graph.Node> nodes = new Graph(jobs, new TaskSizes(settings), scratch).nodes();
    DAG dag = DAG.create(ClusterSettings.jobName(settings) + " (job " + jobs.get(0).number() + ")");
    dag.addTaskLocalFiles(containers.files());
    dag.setCredentials(credentials(jobs, containers.tokens()));
    byte[] shipped = Serialized.write(ShippedSettings.of(settings, secrets));
    ContainerShape shape = ContainerShape.of(settings, containers.session());
    // Tez would add files to a running container, but neither unpack nor remove any.
    Map<String, String> variables =
        Map.of("SKEP_FILES", ContainerFiles.fingerprint(containers.files()));
    Graph.Node collector = nodes.get(nodes.size() - 1);
    long graphBytes = 0;
    long taskBytes = 0;
    for (Graph.Node node : nodes) {
      Map<String, byte[]> used = new HashMap<>();
      ResultFile.Plan results =
          node == collector ? new ResultFile.Plan(round.results(), nodes.size()) : null;
      VertexManagerPluginDescriptor coordinator = coordinator(node, results, used);
      byte[] work = parts.write(node.work(), used);
      VertexPlan plan =
          new VertexPlan(
              statement, shipped, work, used, round.folder(), round.number(), collector.name);
      Vertex vertex =
          Vertex.create(
                  node.name,
                  ProcessorDescriptor.create(TaskProcessor.class.getName())
                      .setUserPayload(Payloads.of(plan)),
                  node.taskCount(),
                  Resource.newInstance(shape.megabytes(), shape.cores()))
              .setVertexManagerPlugin(coordinator)
              .setTaskLaunchCmdOpts(shape.options())
              .setTaskEnvironment(variables);
      if (containers.nodes() > 1 && !node.tasks.isEmpty()) {
        vertex.setLocationHint(places(node.tasks));
      }
      dag.addVertex(vertex);
      int common = vertex.getProcessorDescriptor().getUserPayload().getPayload().remaining();
      int own = coordinator.getUserPayload().getPayload().remaining();
      graphBytes += common + own;
      taskBytes = Math.max(taskBytes, common + own / node.taskCount());
    }
    int tasks = nodes.stream().mapToInt(Graph.Node::taskCount).sum();
    LOG.info(
        "{}: {} tasks in {} bytes, and at most {} for one",
        dag.getName(),
        tasks,
        graphBytes,
        taskBytes);
    addEdges(dag, nodes, containers.session());
    return dag;
  }

  private VertexManagerPluginDescriptor coordinator(
      Graph.Node node, ResultFile.@Nullable Plan results, Map<String, byte[]> used)
      throws IOException {
    if (node.sizing != null) {
      return VertexManagerPluginDescriptor.create(ReduceCoordinator.class.getName())
          .setUserPayload(
              Payloads.of(new ReduceCoordinator.Plan(node.sizing, node.divisible, results)));
    }
    List<byte[]> sources = new ArrayList<>();
    for (MapInput task : node.tasks) {
      sources.add(parts.write(task.sources().toArray(Source[]::new), used));
    }
    return VertexManagerPluginDescriptor.create(MapCoordinator.class.getName())
        .setUserPayload(Payloads.of(new MapCoordinator.Plan(sources, results)));
  }

  private static void addEdges(DAG dag, List<Graph.Node> nodes, Configuration session)
      throws IOException {
    for (Graph.Node node : nodes) {
      if (node.target != null) {
        String bytes = BytesWritable.class.getName();
        EdgeProperty unsorted =
            UnorderedPartitionedKVEdgeConfig.newBuilder(
                    bytes, bytes, BlockPartitioner.class.getName())
                .setFromConfiguration(session)
                .build()
                .createDefaultEdgeProperty();
        int partitions = node.target.taskCount();
        EdgeProperty routed =
            new ShuffleEdge.Plan(partitions, ReduceShare.each(partitions), false)
                .between(unsorted.getEdgeSource(), unsorted.getEdgeDestination());
        dag.addEdge(Edge.create(dag.getVertex(node.name), dag.getVertex(node.target.name), routed));
      }
    }
  }

  private VertexLocationHint places(List<MapInput> tasks) throws IOException {
    List<TaskLocationHint> hints = new ArrayList<>();
    for (MapInput task : tasks) {
      if (cancelled.getAsBoolean()) {
        throw ErrorCode.CANCELLED.raise();
      }
      hints.add(
          TaskLocationHint.createTaskLocationHint(
              Set.of(Locality.hosts(task, settings, configuration)), null));
    }
    return VertexLocationHint.create(hints);
  }

  private Credentials credentials(List<Job> jobs, Credentials session) throws IOException {
    Credentials credentials = new Credentials(session);
    secrets.addTo(credentials);
    Path[] fileSystems =
        jobs.stream()
            .flatMap(JobFiles::all)
            .map(Locations::root)
            .distinct()
            .map(root -> new Path(root + "/"))
            .toArray(Path[]::new);
    org.apache.tez.common.security.TokenCache.obtainTokensForFileSystems(
        credentials, fileSystems, configuration);
    return credentials;
  }
}
