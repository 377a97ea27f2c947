package dev.skep.compiler.stage;

import java.util.List;
import java.util.function.Function;

/** A number of bytes: some that the plan knows, plus all that some stages will materialize. */
public record Size(long known, List<StageId> stages) {
  public static Size of(long bytes) {
    return new Size(bytes, List.of());
  }

  public static Size sum(List<Size> sizes) {
    return new Size(
        sizes.stream().mapToLong(Size::known).reduce(0, Size::add),
        sizes.stream().flatMap(size -> size.stages.stream()).toList());
  }

  public long bytes(Function<StageId, StageStatistics> statistics) {
    long bytes = known;
    for (StageId stage : stages) {
      bytes = add(bytes, statistics.apply(stage).bytes());
    }
    return bytes;
  }

  /** Estimates can be huge, and their sum must not turn small. */
  private static long add(long a, long b) {
    return a > Long.MAX_VALUE - b ? Long.MAX_VALUE : a + b;
  }
}
