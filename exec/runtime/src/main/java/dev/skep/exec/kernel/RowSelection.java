package dev.skep.exec.kernel;

import dev.skep.exec.hash.KeyFilter;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.vector.Batch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a kernel's own filters and its joins' filters over a batch. Whichever has been dropping the
 * most rows goes first, and a join's filter that drops next to none rests for a while. The joins'
 * {@link KeyLookup}s come last.
 */
final class RowSelection {
  private static final int BATCHES_PER_ROUND = 16;
  private static final int ROUNDS_OF_REST = 8;
  private static final double USELESS_PASS_RATE = 0.9;

  private final List<Stage> stages = new ArrayList<>();
  private final List<KeyLookup> lookups = new ArrayList<>();
  private int[] ascending = new int[0];
  private int[] rows = new int[0];
  private int batches;

  /** The {@code references} are the kernel's opened resources. */
  RowSelection(List<RuntimeFilter> filters, Object[] references, TaskContext context) {
    for (Object reference : references) {
      if (reference instanceof KeyLookup lookup) {
        lookups.add(lookup);
      }
    }
    stages.add(new Stage(null, 0));
    for (RuntimeFilter filter : filters) {
      stages.add(new Stage(filter.keys().open(context), filter.column()));
    }
  }

  int[] rows() {
    return rows;
  }

  /**
   * Leaves the rows that pass in {@link #rows}, and returns how many they are.
   *
   * @param given the rows to start from, in its first {@code count} places; null for all
   */
  int select(Batch batch, int @Nullable [] given, int count, Kernel kernel) {
    if (rows.length < batch.size()) {
      ascending = IntStream.range(0, Math.max(batch.size(), 2 * rows.length)).toArray();
      rows = new int[ascending.length];
    }
    System.arraycopy(given == null ? ascending : given, 0, rows, 0, count);
    for (int i = 0; i < stages.size() && count > 0; i++) {
      Stage stage = stages.get(i);
      if (stage.resting == 0) {
        stage.seen += count;
        count =
            stage.keys == null
                ? kernel.select(batch, rows, count)
                : stage.keys.select(batch.column(stage.column, rows, count), rows, count);
        stage.passed += count;
      }
    }
    for (int i = 0; i < lookups.size() && count > 0; i++) {
      count = lookups.get(i).select(batch, rows, count);
    }
    if (++batches % BATCHES_PER_ROUND == 0 && stages.size() > 1) {
      stages.forEach(Stage::endRound);
      stages.sort(Comparator.comparingDouble(stage -> stage.passRate));
    }
    return count;
  }

  private static final class Stage {
    /** Null for the kernel's own filters. */
    final @Nullable KeyFilter keys;

    final int column;
    long seen;
    long passed;
    double passRate = 1;
    int resting;

    Stage(@Nullable KeyFilter keys, int column) {
      this.keys = keys;
      this.column = column;
    }

    void endRound() {
      if (seen > 0) {
        passRate = (double) passed / seen;
        resting = keys != null && passRate > USELESS_PASS_RATE ? ROUNDS_OF_REST : 0;
      } else if (resting > 0) {
        resting--;
      }
      seen = 0;
      passed = 0;
    }
  }
}
