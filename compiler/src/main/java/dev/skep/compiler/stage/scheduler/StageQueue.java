package dev.skep.compiler.stage.scheduler;

import dev.skep.compiler.stage.Assumption;
import dev.skep.compiler.stage.Size;
import dev.skep.compiler.stage.Stage;
import dev.skep.compiler.stage.StageGraph;
import dev.skep.compiler.stage.StageId;
import dev.skep.compiler.stage.StageStatistics;
import dev.skep.compiler.stage.Vertex;
import dev.skep.compiler.stage.VertexInput.ShuffleRead;
import dev.skep.compiler.stage.VertexOutput.ResultWrite;
import dev.skep.compiler.stage.VertexOutput.TargetWrite;
import dev.skep.exec.error.ErrorCode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/**
 * Says which stage of a graph starts next, and when the graph is out of date.
 *
 * <p>The first unfinished stage may always start. A later one runs ahead of its turn only within an
 * allowance of memory, so a statement holds at most that much more than if its stages ran in order.
 */
final class StageQueue {
  private final boolean pipes;
  private final long allowance;
  private final Map<StageId, StageStatistics> measured = new HashMap<>();
  private final Map<StageId, Integer> numbers = new HashMap<>();
  private final Set<StageId> started = new HashSet<>();

  /** What each stage that started ahead of its turn holds, until its turn comes. */
  private final Map<StageId, Long> borrowed = new HashMap<>();

  private long totalBorrowed;

  // Of the current graph. Stages are known by their places in it.
  private List<Stage> stages = List.of();
  private int[] unmetDependencies = new int[0];
  private final Map<StageId, List<Integer>> dependents = new HashMap<>();
  private final Map<StageId, List<Assumption>> assumptions = new HashMap<>();
  private final IdentityHashMap<Assumption, Integer> unmeasured = new IdentityHashMap<>();
  private final NavigableSet<Integer> ready = new TreeSet<>();
  private PipedStages piped = PipedStages.NONE;
  private int turn;
  private boolean outdated;

  /** With {@code pipes}, the {@link PipedStages} start with the stages that read them. */
  StageQueue(boolean pipes, long allowance) {
    this.pipes = pipes;
    this.allowance = allowance;
  }

  /** Goes on with a graph that was planned from {@link #measured}. */
  void follow(StageGraph graph) {
    stages = graph.stages();
    if (stages.stream().filter(stage -> started.contains(stage.id())).count() < started.size()) {
      throw ErrorCode.INTERNAL.raise("planning again dropped a stage that had started");
    }
    piped = pipes ? PipedStages.of(graph, started) : PipedStages.NONE;
    unmetDependencies = new int[stages.size()];
    dependents.clear();
    ready.clear();
    for (int place = 0; place < stages.size(); place++) {
      StageId stage = stages.get(place).id();
      if (!started.contains(stage) && !piped.contains(stage)) {
        enqueue(place);
      }
    }
    assumptions.clear();
    unmeasured.clear();
    for (Assumption assumption : graph.assumptions()) {
      unmeasured.put(assumption, assumption.stages().size());
      for (StageId stage : assumption.stages()) {
        assumptions.computeIfAbsent(stage, unused -> new ArrayList<>()).add(assumption);
      }
    }
    renumber();
    outdated = false;
    turn = 0;
    advance();
  }

  boolean isDone() {
    return turn == stages.size();
  }

  /** Whether an assumption has failed. The stages that do not rest on it can still start. */
  boolean isOutdated() {
    return outdated;
  }

  boolean hasNext() {
    return !ready.isEmpty() && (ready.first() == turn || mayRunAhead(stages.get(ready.first())));
  }

  /** Takes the stage that is to start now. */
  Stage next() {
    int place = ready.first();
    ready.remove(place);
    Stage stage = stages.get(place);
    started.add(stage.id());
    if (place != turn) {
      long bytes = footprint(stage);
      borrowed.put(stage.id(), bytes);
      totalBorrowed += bytes;
    }
    return stage;
  }

  /** Takes the stage that is to start now, after those that are piped into it. */
  List<Stage> nextWithPiped() {
    List<Stage> chain = piped.leadingTo(next());
    chain.forEach(stage -> started.add(stage.id()));
    return chain;
  }

  /** Notes a stage's output, and tells whether the assumptions about it hold. */
  boolean finish(StageId stage, StageStatistics output) {
    measured.put(stage, output);
    Long before = borrowed.replace(stage, output.bytes());
    totalBorrowed += before == null ? 0 : output.bytes() - before;
    advance();
    boolean confirmed = true;
    for (Assumption assumption : assumptions.getOrDefault(stage, List.of())) {
      if (unmeasured.merge(assumption, -1, Integer::sum) == 0) {
        confirmed &= assumption.holds().test(this::statistics);
      }
    }
    if (!confirmed) {
      outdated = true;
      return false;
    }
    for (int place : dependents.getOrDefault(stage, List.of())) {
      if (--unmetDependencies[place] == 0) {
        ready.add(place);
      }
    }
    return true;
  }

  List<Stage> stages() {
    return stages;
  }

  Map<StageId, StageStatistics> measured() {
    return Collections.unmodifiableMap(measured);
  }

  /** Of a finished stage, or the estimate for a piped one. */
  StageStatistics statistics(StageId stage) {
    StageStatistics known = measured.get(stage);
    return known != null ? known : piped.estimate(stage);
  }

  /** The number of a stage's job. */
  int number(StageId stage) {
    return Objects.requireNonNull(numbers.get(stage));
  }

  private void enqueue(int place) {
    Set<StageId> needed = new HashSet<>();
    for (Stage stage : piped.leadingTo(stages.get(place))) {
      needed.addAll(stage.reads());
      needed.addAll(stage.waitsFor());
    }
    needed.removeIf(stage -> measured.containsKey(stage) || piped.contains(stage));
    needed.forEach(id -> dependents.computeIfAbsent(id, unused -> new ArrayList<>()).add(place));
    unmetDependencies[place] = needed.size();
    if (needed.isEmpty()) {
      ready.add(place);
    }
  }

  /** In the graph's order, as EXPLAIN has them; but a job that has started keeps its number. */
  private void renumber() {
    numbers.keySet().retainAll(started);
    Set<Integer> taken = new HashSet<>(numbers.values());
    int number = 0;
    for (Stage stage : stages) {
      if (!started.contains(stage.id())) {
        do {
          number++;
        } while (taken.contains(number));
        numbers.put(stage.id(), number);
      }
    }
  }

  private void advance() {
    for (; turn < stages.size(); turn++) {
      StageId stage = stages.get(turn).id();
      totalBorrowed -= Objects.requireNonNullElse(borrowed.remove(stage), 0L);
      if (!measured.containsKey(stage) && !piped.contains(stage)) {
        return;
      }
    }
  }

  /** A result is printed as it is made, so it waits until nothing else can fail. */
  private boolean mayRunAhead(Stage stage) {
    return !(stage.output() instanceof ResultWrite)
        && (allowance == Long.MAX_VALUE || footprint(stage) <= allowance - totalBorrowed);
  }

  /**
   * What a stage may hold. Inputs count too, because an estimate of what is made of them may be far
   * too low; but not rows that go straight on to a target's files.
   */
  private long footprint(Stage stage) {
    List<Size> sizes = new ArrayList<>(List.of(Size.of(stage.estimatedBytes())));
    for (Vertex vertex : stage.vertices()) {
      if (!(vertex.output() instanceof TargetWrite) || vertex.input() instanceof ShuffleRead) {
        sizes.add(vertex.input().weight());
      }
    }
    return Size.sum(sizes).bytes(this::statistics);
  }
}
