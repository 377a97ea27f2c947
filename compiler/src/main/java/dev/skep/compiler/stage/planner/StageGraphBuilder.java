package dev.skep.compiler.stage.planner;

import dev.skep.compiler.stage.Assumption;
import dev.skep.compiler.stage.BuildSide;
import dev.skep.compiler.stage.Size;
import dev.skep.compiler.stage.Stage;
import dev.skep.compiler.stage.StageGraph;
import dev.skep.compiler.stage.StageId;
import dev.skep.compiler.stage.StageStatistics;
import dev.skep.compiler.stage.VertexOutput;
import dev.skep.compiler.stage.VertexOutput.BroadcastWrite;
import dev.skep.compiler.stage.planner.Fragment.MapPhase;
import dev.skep.semantic.expression.Column;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.function.Supplier;

/**
 * Collects the stages and assumptions of one walk over a plan.
 *
 * <p>The planner learns a stage's size only through {@link #choose}, and every stage that it adds
 * after a choice waits until that choice is confirmed, unless it is in another branch. So all that
 * led to a stage is settled when it starts, and a later walk takes the same path to it. That path
 * is its {@link StageId}.
 */
final class StageGraphBuilder {
  private static final StageStatistics NO_OUTPUT = new StageStatistics(0, 0, List.of());

  /** A part of the walk in which each step may depend on the choices before it. */
  private static final class Strand {
    final String path;

    /** Once these stages have run, all the choices so far have been put to the test. */
    final Set<StageId> awaited;

    private int steps;

    Strand(String path, Set<StageId> awaited) {
      this.path = path;
      this.awaited = new LinkedHashSet<>(awaited);
    }

    String nextPath() {
      return path + "/" + steps++;
    }
  }

  private final Map<StageId, StageStatistics> measured;
  private final Map<StageId, StageStatistics> statistics = new HashMap<>();
  private final Map<StageId, Stage> stages = new LinkedHashMap<>();
  private final List<Assumption> assumptions = new ArrayList<>();
  private Strand strand = new Strand("", Set.of());

  StageGraphBuilder(Map<StageId, StageStatistics> measured) {
    this.measured = measured;
  }

  /** Ends a fragment as a stage that leaves no rows for others. */
  StageId add(Fragment fragment, VertexOutput output) {
    return add(fragment, output, NO_OUTPUT);
  }

  /** Ends a fragment as a stage. */
  StageId add(Fragment fragment, VertexOutput output, StageStatistics estimate) {
    StageId id = new StageId(strand.nextPath());
    stages.put(
        id,
        new Stage(
            id,
            fragment.maps(output),
            fragment.shuffle(output),
            Set.copyOf(strand.awaited),
            estimate.bytes(),
            fragment.distribution().tasks() == Distribution.Tasks.ONE_IN_CLIENT));
    statistics.put(id, measured.getOrDefault(id, estimate));
    return id;
  }

  BuildSide buildSide(MapPhase maps, List<Column> columns) {
    return new BuildSide(strand.nextPath(), columns, maps.maps(new BroadcastWrite(columns)));
  }

  /**
   * Answers a question about the outputs of some stages. If one of them has not run, the answer
   * comes from its estimate and becomes an assumption.
   */
  <T> T choose(List<StageId> about, Function<Function<StageId, StageStatistics>, T> question) {
    T answer = question.apply(stage -> Objects.requireNonNull(statistics.get(stage)));
    Set<StageId> unmeasured = new LinkedHashSet<>(about);
    unmeasured.removeIf(measured::containsKey);
    if (!unmeasured.isEmpty()) {
      assumptions.add(
          new Assumption(Set.copyOf(unmeasured), known -> question.apply(known).equals(answer)));
      // Waiting for a stage covers what that one waits for, which keeps the sets small.
      for (StageId stage : unmeasured) {
        Objects.requireNonNull(stages.get(stage)).waitsFor().forEach(strand.awaited::remove);
      }
      strand.awaited.addAll(unmeasured);
    }
    return answer;
  }

  boolean test(Size size, LongPredicate test) {
    return choose(size.stages(), known -> test.test(size.bytes(known)));
  }

  /** Plans inputs that do not wait for each other's choices. What follows waits for them all. */
  <T> List<T> branches(List<Supplier<T>> plans) {
    Strand parent = strand;
    Set<StageId> awaited = new LinkedHashSet<>();
    List<T> results = new ArrayList<>();
    for (Supplier<T> plan : plans) {
      strand = new Strand(parent.nextPath(), parent.awaited);
      results.add(plan.get());
      awaited.addAll(strand.awaited);
    }
    strand = parent;
    strand.awaited.addAll(awaited);
    return results;
  }

  /** Plans a shared plan or a sink. Others see only its last stage, whatever it chooses. */
  void root(Runnable plan) {
    Strand parent = strand;
    strand = new Strand(parent.nextPath(), Set.of());
    plan.run();
    strand = parent;
  }

  StageGraph build() {
    return new StageGraph(List.copyOf(stages.values()), List.copyOf(assumptions));
  }
}
