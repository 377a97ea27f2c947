package dev.skep.exec.tez;

import dev.skep.exec.cluster.Scratch;
import dev.skep.exec.cluster.TaskSizes;
import dev.skep.exec.job.Job;
import dev.skep.exec.job.MapInput;
import dev.skep.exec.job.Reduce;
import dev.skep.exec.tez.master.ReduceSizing;
import dev.skep.exec.tez.task.VertexWork;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Jobs as vertices and edges. Each map is a vertex, and so is each reduce; but a map that reads
 * another job's {@link PendingRows} runs at the end of that job's reduce tasks.
 */
final class Graph {
  /** A shuffle has this many partitions for each task expected, in case the estimate is too low. */
  private static final int PARTITIONS_PER_TASK = 4;

  /** By job, and in a job the maps first. */
  static final Comparator<String> NAME_ORDER =
      Comparator.<String>comparingInt(name -> Integer.parseInt(name.split("[ .]")[1]))
          .thenComparingInt(name -> name.charAt(0))
          .thenComparingInt(String::length)
          .thenComparing(Comparator.naturalOrder());

  /** A vertex. It has either tasks with sources or a sizing. */
  static final class Node {
    final String name;
    final List<MapInput> tasks;
    final VertexWork.@Nullable Reducing reducing;
    final @Nullable ReduceSizing sizing;

    /** The source vertices whose rows several of its tasks may share. */
    final Set<String> divisible = new HashSet<>();

    VertexWork.@Nullable Mapping mapping;
    @Nullable Node target;

    private Node(
        String name,
        List<MapInput> tasks,
        VertexWork.@Nullable Reducing reducing,
        @Nullable ReduceSizing sizing) {
      this.name = name;
      this.tasks = tasks;
      this.reducing = reducing;
      this.sizing = sizing;
    }

    /** Before any partition is measured. */
    int taskCount() {
      return sizing == null ? tasks.size() : sizing.partitions();
    }

    VertexWork work() {
      return new VertexWork(reducing, mapping, target == null ? 0 : target.taskCount());
    }
  }

  private final List<Node> nodes = new ArrayList<>();
  private final Map<Integer, Node> reducers = new HashMap<>();

  Graph(List<Job> jobs, TaskSizes sizes, Scratch scratch) {
    jobs.forEach(job -> add(job, sizes, scratch));
  }

  /** Each after those that it reads. */
  List<Node> nodes() {
    return nodes;
  }

  private void add(Job job, TaskSizes sizes, Scratch scratch) {
    Reduce reduce = job.reduce();
    Node reducer =
        reduce == null
            ? null
            : new Node(
                "Reduce " + job.number(),
                List.of(),
                new VertexWork.Reducing(job.number(), reduce),
                sizing(job, reduce, sizes));
    int firstTask = 0;
    for (int i = 0; i < job.maps().size(); i++) {
      MapInput map = job.maps().get(i);
      Node node = map.pending().map(rows -> reducers.get(rows.job())).orElse(null);
      if (node == null) {
        String name = "Map " + job.number() + (job.maps().size() > 1 ? "." + (i + 1) : "");
        node = new Node(name, sizes.mapTasks(job, map, scratch), null, null);
        nodes.add(node);
      }
      node.mapping = new VertexWork.Mapping(job.number(), map.step(), firstTask);
      node.target = reducer;
      firstTask += node.sizing == null ? node.tasks.size() : node.sizing.mostTasks();
      if (reducer != null && reduce != null && reduce.divisibleMaps().contains(i)) {
        reducer.divisible.add(node.name);
      }
    }
    if (reducer != null) {
      nodes.add(reducer);
      reducers.put(job.number(), reducer);
    }
  }

  private ReduceSizing sizing(Job job, Reduce reduce, TaskSizes sizes) {
    if (reduce.tasks() > 0 || reduce.replicated()) {
      return new ReduceSizing(sizes.reduceTasks(reduce, reduce.estimatedBytes()), 0, 0);
    }
    double expected = (double) Math.max(reduce.estimatedBytes(), job.weight());
    int partitions = sizes.reduceTasks(reduce, (long) (PARTITIONS_PER_TASK * expected));
    for (int piped : job.awaited()) {
      // Its rows are only estimated, and may be as many as its input.
      partitions = Math.max(partitions, Objects.requireNonNull(reducers.get(piped)).taskCount());
    }
    return new ReduceSizing(partitions, sizes.reduceBytes(), reduce.ownBytes());
  }
}
