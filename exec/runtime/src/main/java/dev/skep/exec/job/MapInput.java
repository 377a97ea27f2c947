package dev.skep.exec.job;

import dev.skep.exec.setting.Settings;
import dev.skep.exec.task.Step;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.vector.BatchSink;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One map pipeline. The runner deals its sources out to tasks, each of which is a {@code MapInput}
 * again.
 *
 * @param divisible false if one task must read all the sources
 */
public record MapInput(List<Source> sources, Step step, boolean divisible) implements Serializable {
  public long weight() {
    return sources.stream().mapToLong(Source::weight).sum();
  }

  /** The rows that it waits for, which are then its only source. */
  public Optional<PendingRows> pending() {
    return sources.size() == 1 && sources.get(0) instanceof PendingRows rows
        ? Optional.of(rows)
        : Optional.empty();
  }

  /** Tasks of even size, none much over {@code limit}, that keep the order. At least one. */
  public List<MapInput> divide(long limit, Settings settings) {
    long total = weight();
    if (!divisible || total <= limit) {
      return List.of(this);
    }
    long share = total / ((total + limit - 1) / limit) + 1;
    List<MapInput> tasks = new ArrayList<>();
    List<Source> current = new ArrayList<>();
    long dealt = 0;
    for (Source source : sources) {
      for (Source piece : source.cut(share, settings)) {
        if (!current.isEmpty() && dealt + piece.weight() / 2 >= share * (tasks.size() + 1)) {
          tasks.add(new MapInput(current, step, false));
          current = new ArrayList<>();
        }
        current.add(piece);
        dealt += piece.weight();
      }
    }
    tasks.add(new MapInput(current, step, false));
    return tasks;
  }

  /** Runs this as one task. */
  public void run(TaskContext context) {
    BatchSink sink = step.open(context);
    for (int i = 0; i < sources.size() && sink.wantsMore(); i++) {
      context.checkCancelled();
      sources.get(i).read(context, sink);
    }
    sink.finish();
  }
}
