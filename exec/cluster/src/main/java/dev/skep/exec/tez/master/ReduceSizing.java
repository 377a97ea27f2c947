package dev.skep.exec.tez.master;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Deals a shuffle's measured partitions out to reduce tasks. Small neighbours go to one task, and a
 * skewed partition to several.
 *
 * @param taskBytes what one task should get; 0 keeps a task for each partition
 * @param ownBytes what the tasks read besides, which is taken to lie evenly in the used partitions
 */
public record ReduceSizing(int partitions, long taskBytes, long ownBytes) implements Serializable {
  /** A partition is skewed at this many times the mean, or a task's size if that is more. */
  private static final int SKEW = 2;

  /** No vertex gets more tasks than this. */
  public int mostTasks() {
    return 2 * partitions;
  }

  /**
   * @param whole the bytes in each partition that every task of it must read
   * @param divisible those that its tasks may share out
   */
  List<ReduceShare> shares(long[] whole, long[] divisible, int mostSlices) {
    if (taskBytes == 0) {
      return ReduceShare.each(partitions);
    }
    long[] bytes =
        IntStream.range(0, partitions).mapToLong(at -> whole[at] + divisible[at]).toArray();
    long fair = Math.max(taskBytes, LongStream.of(bytes).sum() / partitions + 1);
    long own = ownBytes / Math.max(1, LongStream.of(bytes).filter(size -> size > 0).count());
    Arrays.setAll(bytes, at -> bytes[at] == 0 ? 0 : bytes[at] + own);
    List<ReduceShare> shares = new ArrayList<>();
    int from = 0;
    long held = 0;
    for (int at = 0; at < partitions; at++) {
      // A slice smaller than what each must read whole would gain little.
      long slices = Math.min(mostSlices, divisible[at] / Math.max(fair, whole[at]));
      if (from < at
          && (slices >= SKEW || (held > 0 && bytes[at] > 0 && held + bytes[at] > taskBytes))) {
        shares.add(new ReduceShare(from, at, 0, 1));
        from = at;
        held = 0;
      }
      if (slices >= SKEW) {
        for (int slice = 0; slice < slices; slice++) {
          shares.add(new ReduceShare(at, at + 1, slice, (int) slices));
        }
        from = at + 1;
      } else {
        held += bytes[at];
      }
    }
    if (from < partitions) {
      shares.add(new ReduceShare(from, partitions, 0, 1));
    }
    return shares;
  }
}
