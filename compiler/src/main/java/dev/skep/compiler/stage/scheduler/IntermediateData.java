package dev.skep.compiler.stage.scheduler;

import dev.skep.compiler.stage.BuildSide;
import dev.skep.compiler.stage.Stage;
import dev.skep.compiler.stage.StageId;
import dev.skep.exec.job.Dataset;
import dev.skep.exec.job.MapInput;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/** The rows, tables and filters that stages leave for others. Each goes with its last reader. */
final class IntermediateData implements AutoCloseable {
  private final Map<StageId, Dataset> datasets = new HashMap<>();
  private final Map<BuildSide, BroadcastState> broadcasts = new HashMap<>();
  private final Map<StageId, Integer> datasetReaders = new HashMap<>();
  private final Map<BuildSide, Integer> broadcastReaders = new HashMap<>();

  /** Counts the readers anew, and frees what a new plan has left without any. */
  void expect(List<Stage> unfinished) {
    datasetReaders.clear();
    broadcastReaders.clear();
    for (Stage stage : unfinished) {
      stage.reads().forEach(input -> datasetReaders.merge(input, 1, Integer::sum));
      stage.buildSides().forEach(side -> broadcastReaders.merge(side, 1, Integer::sum));
    }
    List.copyOf(broadcasts.keySet()).forEach(this::freeIfUnread);
    List.copyOf(datasets.keySet()).forEach(this::freeIfUnread);
  }

  /** Keeps a stage's output, and frees what it was the last to read. */
  void finish(Stage stage, Dataset output) {
    for (BuildSide side : stage.buildSides()) {
      broadcastReaders.merge(side, -1, Integer::sum);
      freeIfUnread(side);
    }
    for (StageId input : stage.reads()) {
      datasetReaders.merge(input, -1, Integer::sum);
      freeIfUnread(input);
    }
    datasets.put(stage.id(), output);
    freeIfUnread(stage.id());
  }

  Dataset dataset(StageId stage) {
    return Objects.requireNonNull(datasets.get(stage));
  }

  /** The first stage that reads a build side supplies its compiled producers. */
  BroadcastState broadcast(BuildSide side, Supplier<List<MapInput>> producers) {
    BroadcastState state = broadcasts.get(side);
    if (state == null) {
      state = new BroadcastState(side, producers.get());
      broadcasts.put(side, state);
    }
    return state;
  }

  /** After a failure. The runner frees the datasets when it is closed. */
  @Override
  public void close() {
    broadcasts.values().forEach(BroadcastState::release);
  }

  private void freeIfUnread(StageId stage) {
    if (datasetReaders.getOrDefault(stage, 0) == 0) {
      Objects.requireNonNull(datasets.remove(stage)).release().run();
    }
  }

  private void freeIfUnread(BuildSide side) {
    if (broadcastReaders.getOrDefault(side, 0) == 0) {
      Objects.requireNonNull(broadcasts.remove(side)).release();
    }
  }
}
