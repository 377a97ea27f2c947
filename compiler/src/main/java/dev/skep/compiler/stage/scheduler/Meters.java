package dev.skep.compiler.stage.scheduler;

import dev.skep.compiler.stage.Stage;
import dev.skep.compiler.stage.Vertex;
import dev.skep.compiler.stage.VertexOutput.BroadcastWrite;
import java.util.IdentityHashMap;
import java.util.List;

/** Numbers the measuring points of a job: one before each operator, and one after the last. */
final class Meters {
  private final IdentityHashMap<Vertex, Integer> first = new IdentityHashMap<>();

  /** A broadcast's vertices run in every process that reads them, and are never measured. */
  Meters(Stage stage, boolean metered) {
    int points = 0;
    for (Vertex vertex : metered ? stage.vertices() : List.<Vertex>of()) {
      if (!(vertex.output() instanceof BroadcastWrite)) {
        first.put(vertex, points);
        points += vertex.operators().size() + 1;
      }
    }
  }

  /** The number of a vertex's first point, or -1 if it has none. */
  int first(Vertex vertex) {
    return first.getOrDefault(vertex, -1);
  }
}
