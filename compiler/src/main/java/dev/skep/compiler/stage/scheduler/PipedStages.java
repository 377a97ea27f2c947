package dev.skep.compiler.stage.scheduler;

import dev.skep.compiler.stage.Stage;
import dev.skep.compiler.stage.StageGraph;
import dev.skep.compiler.stage.StageId;
import dev.skep.compiler.stage.StageStatistics;
import dev.skep.compiler.stage.Vertex;
import dev.skep.compiler.stage.VertexInput.StageRead;
import dev.skep.compiler.stage.VertexOutput;
import dev.skep.compiler.stage.VertexOutput.Materialize;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * The stages whose rows need not be stored, because no choice rests on their size and their only
 * reader shuffles them again. Their reduce tasks can do the work of that reader's map tasks.
 *
 * <pre>
 * map -> reduce -> store;  read -> map -> reduce    =>    map -> reduce, map -> reduce
 * </pre>
 */
final class PipedStages {
  static final PipedStages NONE = new PipedStages(Map.of());

  private final Map<StageId, Stage> piped;

  private PipedStages(Map<StageId, Stage> piped) {
    this.piped = piped;
  }

  static PipedStages of(StageGraph graph, Set<StageId> started) {
    Set<StageId> stored = new HashSet<>(started);
    graph.assumptions().forEach(assumption -> stored.addAll(assumption.stages()));
    Set<StageId> read = new HashSet<>();
    for (Stage stage : graph.stages()) {
      stored.addAll(stage.waitsFor());
      for (Vertex vertex : stage.vertices()) {
        if (vertex.input() instanceof StageRead input) {
          boolean shuffles =
              vertex.divisible() && vertex.output() instanceof VertexOutput.ShuffleWrite;
          if (!read.add(input.stage()) || !shuffles) {
            stored.add(input.stage());
          }
        }
      }
    }
    Map<StageId, Stage> piped = new HashMap<>();
    for (Stage stage : graph.stages()) {
      if (read.contains(stage.id())
          && !stored.contains(stage.id())
          && stage.shuffle() != null
          && stage.output() instanceof Materialize rows
          && rows.sampled().isEmpty()) {
        piped.put(stage.id(), stage);
      }
    }
    return new PipedStages(piped);
  }

  boolean contains(StageId stage) {
    return piped.containsKey(stage);
  }

  StageStatistics estimate(StageId stage) {
    return new StageStatistics(
        0, Objects.requireNonNull(piped.get(stage)).estimatedBytes(), List.of());
  }

  /** The stages that are piped into one, each before its reader, and then that one. */
  List<Stage> leadingTo(Stage last) {
    List<Stage> chain = new ArrayList<>();
    for (StageId input : last.reads()) {
      Stage before = piped.get(input);
      if (before != null) {
        chain.addAll(leadingTo(before));
      }
    }
    chain.add(last);
    return chain;
  }
}
