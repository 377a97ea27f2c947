package dev.skep.compiler.stage;

import dev.skep.compiler.stage.VertexInput.StageRead;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one job does: map vertices, and perhaps a shuffle into a reduce vertex.
 *
 * @param waitsFor the stages whose measured sizes could still change this one or make it needless
 * @param estimatedBytes of the rows that it leaves for other stages
 * @param inClient it only finishes a query's result, and need not go to a cluster
 */
public record Stage(
    StageId id,
    List<Vertex> maps,
    @Nullable Shuffle shuffle,
    Set<StageId> waitsFor,
    long estimatedBytes,
    boolean inClient) {

  /** Where the rows of the last phase go. */
  public VertexOutput output() {
    return (shuffle == null ? maps.get(0) : shuffle.reduce()).output();
  }

  /** The map and reduce vertices, each after those that make the broadcasts it reads. */
  public List<Vertex> vertices() {
    List<Vertex> all = new ArrayList<>();
    Set<BuildSide> seen = new HashSet<>();
    maps.forEach(map -> collect(map, seen, all));
    if (shuffle != null) {
      collect(shuffle.reduce(), seen, all);
    }
    return all;
  }

  /** What the tasks read whole, as a join's table or as a filter of its keys. */
  public List<BuildSide> buildSides() {
    return vertices().stream().flatMap(vertex -> vertex.buildSides().stream()).distinct().toList();
  }

  /** The stages whose rows it reads, itself or through a broadcast. */
  public Set<StageId> reads() {
    Set<StageId> stages = new LinkedHashSet<>();
    for (Vertex vertex : vertices()) {
      if (vertex.input() instanceof StageRead read) {
        stages.add(read.stage());
      }
    }
    return stages;
  }

  private static void collect(Vertex vertex, Set<BuildSide> seen, List<Vertex> all) {
    for (BuildSide side : vertex.buildSides()) {
      if (seen.add(side)) {
        side.producers().forEach(producer -> collect(producer, seen, all));
      }
    }
    all.add(vertex);
  }
}
